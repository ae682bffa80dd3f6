services:
  - type: web
    name: quarto-game
    runtime: docker
    plan: free
    healthCheckPath: /livez
    envVars:
      - key: DATABASE_URL
        fromDatabase:
          name: quarto-game-db
          property: connectionString
      - key: SECRET_KEY
        generateValue: true
      - key: QUARTO_TRUSTED_PROXIES
        value: "1"
      # Cloudflare stands in front of Render's own proxy.
      - key: QUARTO_CLIENT_IP_HEADER
        value: CF-Connecting-IP

databases:
  - name: quarto-game-db
    plan: free # expires after 30 days: choose a paid plan to keep the games
    ipAllowList: []
