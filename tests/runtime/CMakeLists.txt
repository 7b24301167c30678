garrison_test(runtime USES garrison::ai garrison-export garrison-runtime garrison-import garrison-store)
