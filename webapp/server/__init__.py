"""Running the site in production: start-up, the event loop in front of Flask, and stopping."""
