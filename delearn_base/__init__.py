"""What every app stands on: accounts, errors, forms, the API's conventions and the Celery app."""
