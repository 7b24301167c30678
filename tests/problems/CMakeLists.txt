garrison_test(problems USES garrison-analysis garrison-import garrison-store)
