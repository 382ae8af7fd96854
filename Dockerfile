FROM python:3.13-slim

ENV DELEARN_DATA_DIR=/data DELEARN_RESOURCES_DIR=/opt/resources PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1
ENV HF_HOME=/data/cache/huggingface

WORKDIR /opt/delearn
COPY requirements.txt .
RUN pip install --requirement requirements.txt
COPY . .
RUN pip install --no-deps . && delearn resources

RUN useradd --create-home --uid 1000 delearn && install -d -o delearn -m 700 /data \
  && chown -R delearn /opt/resources
USER delearn
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["delearn"]
CMD ["start", "--host", "0.0.0.0", "--no-browser"]
