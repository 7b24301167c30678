garrison_test(runtime USES test-stage test-allocations garrison-c garrison::ai garrison-export garrison-replay garrison-import garrison-store)
