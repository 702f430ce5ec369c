"""The review page that `guard ui` serves. It presents what the layers below know, and needs the `ui` extra."""
