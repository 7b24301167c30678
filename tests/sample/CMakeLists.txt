garrison_test(sample USES garrison-replay garrison-analysis garrison-import garrison-store)
