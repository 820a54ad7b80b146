FROM docker.io/library/python:3.11-slim

RUN useradd --system --home-dir /data midnight \
    && install -d -o midnight -m 700 /data \
    && python -m venv /opt/midnight
ENV PATH=/opt/midnight/bin:$PATH MIDNIGHT_DATA=/data

# The libraries come first, so that a change to the code does not install them again.
COPY requirements.txt /src/
RUN pip install --no-cache-dir -r /src/requirements.txt
COPY . /src
RUN pip install --no-cache-dir /src

USER midnight
VOLUME /data
EXPOSE 8000
CMD ["midnight", "serve", "--host", "0.0.0.0"]
