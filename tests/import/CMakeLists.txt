garrison_test(import USES garrison-import)
