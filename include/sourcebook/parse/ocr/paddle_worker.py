"""Runs under PaddleOCR's interpreter, so it imports nothing of Sourcebook. One JSON line in, one out."""

import base64
import json
import os
import sys


def main() -> None:
    # Paddle prints to standard output, from C++ too.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    # Otherwise each start calls on the model hosts, even with the models in place.
    os.environ.setdefault("PADDLE_PDX_DISABLE_MODEL_SOURCE_CHECK", "True")

    import cv2
    import numpy as np
    from paddleocr import TextDetection, TextRecognition

    # With oneDNN, which is on by default, Paddle 3.3 crashes on CPUs.
    detector = TextDetection(limit_type="min", limit_side_len=32, enable_mkldnn=False)
    recogniser = TextRecognition(enable_mkldnn=False)
    for line in sys.stdin:
        asked = json.loads(line)
        images = [cv2.imdecode(np.frombuffer(base64.b64decode(i), np.uint8), cv2.IMREAD_COLOR) for i in asked["images"]]
        if asked["task"] == "detect":
            found = [np.asarray(result["dt_polys"]).tolist() for result in detector.predict(images)]
        else:
            found = [[result["rec_text"], float(result["rec_score"])] for result in recogniser.predict(images)]
        print(json.dumps(found), file=replies, flush=True)


if __name__ == "__main__":
    main()
