from gamecalc.ui import router

router.run()
