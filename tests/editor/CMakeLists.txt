garrison_test(editor WINDOW USES garrison-window)
