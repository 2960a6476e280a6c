"""What our notebook widgets share."""

import ipywidgets
from matplotlib.figure import Figure

from soccer2d.viz.pitch import png


def slider(name: str, low: float, high: float, step: float, first: float) -> ipywidgets.Widget:
    whole = all(isinstance(number, int) for number in (low, high, step, first))
    kind = ipywidgets.IntSlider if whole else ipywidgets.FloatSlider
    # A picture takes a tenth of a second to draw, so only draw it when the handle is let go.
    return kind(first, min=low, max=high, step=step, description=name, continuous_update=False)


class Screen(ipywidgets.Image):  # type: ignore[misc]
    """A picture that changes in place, so that the page does not jump."""

    def show(self, figure: Figure) -> None:
        self.value = png(figure)
        self.layout.width = f"{figure.get_figwidth() * 100:.0f}px"
