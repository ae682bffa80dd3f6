FROM python:3.11-slim

# "generic" makes the engine compiled below valid on whichever processor runs the image.
ENV PYTHONUNBUFFERED=1 NUMBA_CPU_NAME=generic QUARTO_INSTANCE=/data QUARTO_IN_CONTAINER=1

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt

COPY . .
RUN python -m compileall -q webapp && bin/post_compile \
    && useradd --create-home quarto && install -d -o quarto /data

USER quarto
EXPOSE 8000
CMD ["gunicorn", "wsgi:app"]
