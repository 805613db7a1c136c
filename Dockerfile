FROM python:3.13-slim AS build

RUN python -m venv /opt/jaipur-bot
WORKDIR /src
COPY requirements.txt ./
RUN /opt/jaipur-bot/bin/pip install --no-cache-dir --requirement requirements.txt
COPY . ./
RUN /opt/jaipur-bot/bin/pip install --no-cache-dir --no-deps .


FROM python:3.13-slim

# A new volume takes its owner from the folder that it covers.
RUN useradd --uid 10001 --no-create-home --home-dir /data jaipur \
    && install -d -o jaipur -g jaipur -m 700 /data
COPY --from=build /opt/jaipur-bot /opt/jaipur-bot
ENV PATH="/opt/jaipur-bot/bin:$PATH" \
    DATABASE_PATH=/data/jaipur.db
USER 10001
WORKDIR /data
VOLUME /data

HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["jaipur-bot", "health"]
ENTRYPOINT ["jaipur-bot"]
