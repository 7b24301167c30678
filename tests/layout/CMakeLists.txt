garrison_test(layout USES garrison-files)
