garrison_bench(editor USES garrison-window)
