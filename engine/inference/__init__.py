"""From photos to detections. Nothing here imports training."""
