garrison_test(layout USES garrison-layout)
