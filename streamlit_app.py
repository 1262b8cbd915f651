import gamecalc  # noqa: F401 (see router.enter)
from gamecalc.ui import router

router.run()
