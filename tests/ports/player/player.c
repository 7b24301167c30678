/* player LEVEL.garrison-runtime SCENARIO... prints what must be the same on every platform: each scenario's hash, and
 * sums of its saves, its progress and its run. Every ten seconds a second game takes over from a save. */

#include <garrison/garrison.h>

#include <stdio.h>
#include <stdlib.h>

static unsigned char level[1 << 24];
static unsigned char buffer[1 << 24];

static void add_up(void* sum, const void* bytes, size_t size)
{
    for (size_t i = 0; i < size; ++i)
        *(uint64_t*)sum = (*(uint64_t*)sum ^ ((const unsigned char*)bytes)[i]) * 0x100000001b3u;
}

static void require(bool holds, const garrison_game* game)
{
    if (!holds) {
        fprintf(stderr, "%s\n", garrison_error(game));
        exit(1);
    }
}

static void play(garrison_game* game, garrison_game* other, const char* scenario)
{
    uint64_t saves = 1;
    uint64_t progress = 1;
    uint64_t run = 1;
    const int32_t frames = garrison_play_scenario(game, scenario);
    require(frames >= 0 && garrison_play_scenario(other, scenario) >= 0 && garrison_record(game, add_up, &run), game);
    for (int32_t frame = 0; frame < frames; ++frame) {
        require(garrison_step(game), game);
        if (frame % 600 != 300)
            continue;
        size_t size = garrison_save_progress(game, buffer, sizeof buffer);
        add_up(&progress, buffer, size);
        require(garrison_load_progress(other, buffer, size) && garrison_step(other), other);
        add_up(&progress, buffer, garrison_save(other, buffer, sizeof buffer));

        size = garrison_save(game, buffer, sizeof buffer);
        add_up(&saves, buffer, size);
        require(garrison_restore(other, buffer, size), other);
        for (const int32_t last = frame + 30; frame < last && frame + 1 < frames; ++frame)
            require(garrison_step(game) && garrison_step(other), game);
        require(garrison_hash(other) == garrison_hash(game), other);
    }
    garrison_record(game, NULL, NULL);
    printf("%s %016llx saves %016llx progress %016llx run %016llx\n", scenario, (unsigned long long)garrison_hash(game),
           (unsigned long long)saves, (unsigned long long)progress, (unsigned long long)run);
}

int main(int argc, char** argv)
{
    FILE* file = argc > 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        fprintf(stderr, "Usage: player LEVEL.garrison-runtime SCENARIO...\n");
        return 2;
    }
    const size_t size = fread(level, 1, sizeof level, file);
    fclose(file);
    char error[256];
    garrison_game* game = garrison_load(level, size, error, sizeof error);
    garrison_game* other = garrison_load(level, size, error, sizeof error);
    if (!game) {
        fprintf(stderr, "%s\n", error);
        return 1;
    }
    for (int i = 2; i < argc; ++i)
        play(game, other, argv[i]);
    garrison_free(game);
    garrison_free(other);
    return 0;
}
