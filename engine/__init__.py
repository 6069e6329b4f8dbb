"""What the commands are made of: settings, the training loop, inference, scoring, export and reports."""
