# Oddsmith and PostgreSQL. The settings go in a file named .env beside this one: see docs/hosting.md.
name: oddsmith

x-password: &password ${POSTGRES_PASSWORD:?Put a long random password in .env}

services:
  oddsmith:
    build:
      context: ../..
      dockerfile: deploy/container/Dockerfile
    command: ["--workers", "${WORKERS:-2}"]
    environment:
      ODDSMITH_DATABASE_URL: postgresql://oddsmith@database/oddsmith
      PGPASSWORD: *password  # Outside the URL, it needs no percent-encoding.
      ODDSMITH_PUBLIC_URL: ${ODDSMITH_PUBLIC_URL:?Put the address that students type in .env}
      ODDSMITH_TRUSTED_PROXIES: ${ODDSMITH_TRUSTED_PROXIES:-}
      ODDSMITH_COURSE_SITES: ${ODDSMITH_COURSE_SITES:-}
    ports:
      - ${PUBLISH:-127.0.0.1:8000}:8000
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy
    init: true
    restart: unless-stopped
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: oddsmith
      POSTGRES_DB: oddsmith
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image's first start runs a passing server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=oddsmith]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  data:
  database:
