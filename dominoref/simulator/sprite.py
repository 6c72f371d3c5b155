"""Something that is painted once, and then only pasted: far quicker than drawing it in each frame."""

import cv2

from vision.photos import Picture


class Sprite:
    def __init__(self, on_black: Picture, on_white: Picture) -> None:
        """The two show how much of what is behind it comes through."""
        clear = cv2.subtract(on_white, on_black)
        left, top, width, height = cv2.boundingRect(255 - cv2.extractChannel(clear, 0))
        painted = slice(top, top + height), slice(left, left + width)
        self._colour, self._clear = on_black[painted].copy(), clear[painted].copy()
        self._corner = complex(left - on_black.shape[1] / 2, top - on_black.shape[0] / 2)

    def paste(self, picture: Picture, middle: complex) -> None:
        left, top = round((middle + self._corner).real), round((middle + self._corner).imag)
        height, width = self._colour.shape[:2]
        box = picture[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
        if box.size:
            x, y = max(-left, 0), max(-top, 0)
            part = slice(y, y + box.shape[0]), slice(x, x + box.shape[1])
            box[:] = cv2.add(cv2.multiply(box, self._clear[part], scale=1 / 255), self._colour[part])
