FROM python:3.11-slim
WORKDIR /source
COPY requirements.lock .
RUN pip install --no-cache-dir --no-deps --requirement requirements.lock
COPY . .
RUN pip install --no-cache-dir --no-deps . && useradd --create-home sumtiles
USER sumtiles
WORKDIR /home/sumtiles
ENTRYPOINT ["sumtiles"]
