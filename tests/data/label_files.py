"""Small label files for the tests of the readers."""

SIZE = (200, 100)
ROW = "0 0.5 0.5 0.2 0.2\n"
BOX = (80, 40, 120, 60)
YOLO = {"data.yaml": "train: images\nnames: [a, b]", "images/x.png": SIZE, "labels/x.txt": ROW}


def voc(*objects, head=""):
    corners = "<xmin>{}</xmin><ymin>{}</ymin><xmax>{}</xmax><ymax>{}</ymax>"
    items = (f"<object><name>{name}</name><bndbox>{corners.format(*box)}</bndbox></object>\n" for name, box in objects)
    return f"<annotation>{head}\n{''.join(items)}</annotation>"


def coco(photos, ids):
    objects = [(number, *item) for number, items in enumerate(photos.values()) for item in items]
    return {
        "images": [{"id": number, "file_name": name} for number, name in enumerate(photos)],
        "categories": [{"id": number, "name": name} for name, number in ids.items()],
        "annotations": [
            {"image_id": image, "category_id": ids[name], "bbox": [x0, y0, x1 - x0, y1 - y0]}
            for image, name, (x0, y0, x1, y1) in objects
        ],
    }


def contents(dataset):
    def objects(record):
        pairs = zip(record.labels, record.boxes.tolist(), strict=True)
        return [(dataset.classes[label], tuple(box)) for label, box in pairs]

    return {split: {one.path.stem: objects(one) for one in records} for split, records in dataset.splits.items()}
