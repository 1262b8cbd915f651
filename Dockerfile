FROM python:3.12-slim

# One maths thread and few allocator arenas keep a small host's memory flat.
ENV OPENBLAS_NUM_THREADS=1 MALLOC_ARENA_MAX=2 STREAMLIT_SERVER_PORT=8501
WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt && useradd --create-home --uid 1000 gamecalc
COPY streamlit_app.py .
COPY .streamlit/config.toml .streamlit/
COPY pages pages
COPY gamecalc gamecalc

USER 1000
EXPOSE 8501
HEALTHCHECK --start-period=20s CMD ["python", "-c", "import os, urllib.request as web; path = ('/' + os.environ.get('STREAMLIT_SERVER_BASE_URL_PATH', '').strip('/')).rstrip('/'); web.urlopen('http://127.0.0.1:' + os.environ['STREAMLIT_SERVER_PORT'] + path + '/_stcore/health', timeout=5)"]
CMD ["streamlit", "run", "streamlit_app.py", "--server.headless=true"]
