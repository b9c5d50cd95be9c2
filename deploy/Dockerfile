# From the project's folder: docker build -f deploy/Dockerfile -t railroad-ink .
# It is not in that folder, because Railway and Dokku would then use it in place of their own builds.

FROM python:3.11-slim AS build
WORKDIR /source
COPY requirements.txt .
RUN python -m venv /opt/railroad-ink && /opt/railroad-ink/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/railroad-ink/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home rail && install -d -o rail -g rail /data
COPY --from=build /opt/railroad-ink /opt/railroad-ink
ENV PATH=/opt/railroad-ink/bin:$PATH HOME=/home/rail
USER 10001
# The default database is a file in the working directory.
WORKDIR /data
# Into the home folder, so that no player waits for it. Another kind of CPU compiles it once more.
RUN python -c "from bot.ai.jobs import load_engine; load_engine()"
# With this the bot refuses a SQLite file on no volume. A VOLUME line would hide that behind a nameless
# volume, which the next container does not get.
ENV RAILROAD_INK_IMAGE=1
HEALTHCHECK --interval=60s --timeout=30s --start-period=60s CMD ["railroad-ink", "status"]
CMD ["railroad-ink"]
