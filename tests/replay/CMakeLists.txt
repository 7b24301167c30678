garrison_test(replay USES garrison-replay garrison-import garrison-store test-stage)
