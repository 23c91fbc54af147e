# Put DISCORD_TOKEN=... in a file named .env beside this one, then: docker compose up -d --build
name: gunbai

services:
  gunbai:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    healthcheck:
      test: ["CMD", "gunbai", "health"]
      interval: 30s
      timeout: 10s
      start_period: 60s
      retries: 3
    logging:
      driver: local

volumes:
  data:
