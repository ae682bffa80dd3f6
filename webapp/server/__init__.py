"""Running the site in production: start-up, gunicorn, and stopping."""
