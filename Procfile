web: gunicorn wsgi:app
