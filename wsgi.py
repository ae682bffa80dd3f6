from webapp.server.startup import launch

app = launch()
