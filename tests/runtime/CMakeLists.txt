garrison_test(runtime USES test-stage test-allocations garrison-c garrison::ai garrison-export garrison-runtime garrison-import garrison-store)
