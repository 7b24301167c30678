garrison_test(editor WINDOW DRAWS HandlingTest JourneyTest USES garrison-window garrison-c test-stage)
