garrison_test(ai USES test-stage garrison-runtime)
