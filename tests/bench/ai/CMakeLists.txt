garrison_bench(ai USES test-stage Recast::DetourCrowd)
