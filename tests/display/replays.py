"""What a replay page holds."""

import base64
import re
import zlib


def unpacked(page):
    """Its data, as JSON."""
    return zlib.decompress(base64.b64decode(re.search(r'id="data"[^>]*>(.*?)</script>', page)[1])).decode()
