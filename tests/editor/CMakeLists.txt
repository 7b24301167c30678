garrison_test(editor WINDOW DRAWS HandlingTest JourneyTest LooksTest USES garrison-window garrison-c test-stage)
