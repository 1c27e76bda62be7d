"""The web application: routes, storage and chart geometry. It imports the engine, never the reverse."""
