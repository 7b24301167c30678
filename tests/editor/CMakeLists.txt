garrison_test(editor WINDOW DRAWS CullingTest HandlingTest JourneyTest LooksTest
    USES garrison-window garrison-c test-stage)
