"""The real bot in a browser, with a simulated Discord around it. Only this package imports simcord."""
