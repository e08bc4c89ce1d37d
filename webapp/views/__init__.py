"""A blueprint for each area of the app. Views read the request, call one function, and render."""
