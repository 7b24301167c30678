garrison_test(base USES garrison-base)
