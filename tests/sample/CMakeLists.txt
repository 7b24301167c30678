garrison_test(sample USES test-stage garrison-replay garrison-analysis garrison-import garrison-store)
