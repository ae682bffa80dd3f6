"""What every blueprint relies on: cookies, guards, form fields, error pages, assets."""
