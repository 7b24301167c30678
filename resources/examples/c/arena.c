/* A game without a window that owns its combat. Its hero walks up to the nearest enemy and fights it, and parries every
 * other blow. The game moves the enemies, and its "animations" say when their blows land.
 *
 * arena LEVEL.garrison-runtime PLAYER SECONDS OUT.garrison-run
 */

#include <garrison/garrison.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
/* Gives how many of `array` a reading function filled. */
#define READ(function, game, array) least(function(game, array, COUNT(array), sizeof *(array)), COUNT(array))

enum { most = 1024 };
static const double tick = 1.0 / GARRISON_STEPS_PER_SECOND;

typedef struct hero {
    garrison_id id;
    garrison_vec3 position;
    float health;
    int blows_faced;
    int parries;
    int kills;
} hero;

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static double distance(garrison_vec3 a, garrison_vec3 b)
{
    return hypot(hypot(a.x - b.x, a.z - b.z), a.y - b.y);
}

static garrison_vec3 moved(garrison_vec3 from, garrison_vec3 velocity, double seconds)
{
    return (garrison_vec3){from.x + velocity.x * seconds, from.y + velocity.y * seconds, from.z + velocity.z * seconds};
}

/* A real game reads its pad and runs its own controller here. This one asks the navmesh for the way. */
static void walk_towards(garrison_game* game, hero* hero, garrison_vec3 goal)
{
    garrison_vec3 path[3];
    const size_t corners = garrison_nav_path(game, hero->id, &hero->position, &goal, path, COUNT(path), NULL);
    if (corners < 2)
        return;
    const garrison_vec3 next = path[corners > 2 && distance(path[0], path[1]) < 0.1 ? 2 : 1];
    const garrison_vec3 way = moved(next, path[0], -1);
    hero->position = moved(path[0], way, fmin(1, 5 * tick / fmax(distance(next, path[0]), 1e-6)));
}

static void play_hero(garrison_game* game, hero* hero)
{
    static garrison_character characters[most];
    const size_t count = READ(garrison_characters, game, characters);
    const garrison_word friends = garrison_word_for(game, "players");
    const garrison_character* foe = NULL;
    for (const garrison_character* each = characters; each < characters + count; ++each) {
        if (each->faction != friends
            && (!foe || distance(each->position, hero->position) < distance(foe->position, hero->position)))
            foe = each;
    }
    if (foe && distance(foe->position, hero->position) > 2)
        walk_towards(game, hero, foe->position);
    else if (foe && garrison_frame(game) % 40 == 0)
        garrison_damage(game, foe->id, 25, GARRISON_UNSET, hero->id);

    const garrison_pose pose = {.who = hero->id, .position = hero->position, .yaw = GARRISON_UNSET};
    garrison_set_poses(game, &pose, 1, sizeof pose);
}

/* A real game hands `wanted_velocity` to its character controller, and poses the enemy where that ends up. */
static void move_enemies(garrison_game* game)
{
    static garrison_intent intents[most];
    static garrison_pose poses[most];
    const size_t count = READ(garrison_intents, game, intents);
    for (size_t i = 0; i < count; ++i) {
        const garrison_vec3 position = moved(intents[i].position, intents[i].wanted_velocity, tick);
        poses[i] = (garrison_pose){.who = intents[i].id, .position = position, .yaw = intents[i].wanted_yaw};
    }
    garrison_set_poses(game, poses, count, sizeof *poses);
}

/* A real game does this in an animation event. Here each clip runs a little longer than the wind-up. */
static void land_blows(garrison_game* game)
{
    static garrison_action actions[most];
    const size_t count = READ(garrison_actions, game, actions);
    for (const garrison_action* action = actions; action < actions + count; ++action) {
        const bool is_winding_up = action->phase <= GARRISON_PHASE_LOCKED;
        if (is_winding_up && (garrison_frame(game) - action->started_at) * tick >= action->wind_up + 0.1)
            garrison_land(game, action->who);
    }
}

static void answer_blow(garrison_game* game, hero* hero, const garrison_event* struck)
{
    if (struck->who != hero->id) {
        garrison_damage(game, struck->who, struck->amount, struck->poise_damage, struck->other);
    } else if (++hero->blows_faced % 2 == 0) {
        hero->parries += garrison_interrupt(game, struck->other, 1.5f);
    } else {
        hero->health = fmaxf(0, hero->health - struck->amount);
        garrison_set_health(game, hero->id, hero->health, struck->other);
    }
}

static void find_hero(garrison_game* game, hero* hero)
{
    garrison_entity entity = {0};
    garrison_get_entity(game, hero->id, &entity, sizeof entity);
    hero->position = entity.position;
    hero->health = entity.health;
}

/* In a level that has no such enemy type, the hero goes alone. */
static void summon_pet(garrison_game* game, const hero* hero)
{
    const char* fields = "{\"enemy\": \"pack_hunter\", \"faction\": \"players\", \"trigger\": \"begin_play\"}";
    const garrison_id wolf = garrison_add(game, "wolf", GARRISON_KIND_PLACER, &hero->position, 0, fields);
    if (wolf)
        garrison_call(game, wolf, "follow", garrison_name(game, hero->id));
}

/* Gives whether the hero lives. */
static bool handle_events(garrison_game* game, hero* hero)
{
    static garrison_event events[4 * most];
    const size_t count = READ(garrison_events, game, events);
    for (const garrison_event* event = events; event < events + count; ++event) {
        if (event->kind == GARRISON_EVENT_KIND_STRUCK)
            answer_blow(game, hero, event);
        else if (event->kind == GARRISON_EVENT_KIND_DIED)
            hero->kills += event->other == hero->id;
        else if (event->kind == GARRISON_EVENT_KIND_RESPAWNED)
            find_hero(game, hero);
    }
    return hero->health > 0;
}

static garrison_game* load(const char* path)
{
    FILE* file = fopen(path, "rb");
    if (!file) {
        perror(path);
        return NULL;
    }
    fseek(file, 0, SEEK_END);
    const long length = ftell(file);
    rewind(file);
    void* bytes = length > 0 ? malloc((size_t)length) : NULL;
    const size_t size = bytes ? fread(bytes, 1, (size_t)length, file) : 0;
    fclose(file);

    char error[256];
    garrison_game* game = garrison_load(bytes, size, error, sizeof error);
    free(bytes);
    if (!game)
        fprintf(stderr, "%s\n", error);
    return game;
}

static void write_run(void* file, const void* bytes, size_t size)
{
    fwrite(bytes, 1, size, file);
}

int main(int argc, char** argv)
{
    if (argc != 5) {
        fprintf(stderr, "Usage: arena LEVEL.garrison-runtime PLAYER SECONDS OUT.garrison-run\n");
        return 2;
    }
    garrison_game* game = load(argv[1]);
    if (!game)
        return 1;
    hero hero = {.id = garrison_find(game, argv[2])};
    FILE* run = hero.id ? fopen(argv[4], "wb") : NULL;
    if (!run) {
        hero.id ? perror(argv[4]) : (void)fprintf(stderr, "%s\n", garrison_error(game));
        garrison_free(game);
        return 1;
    }
    find_hero(game, &hero);
    garrison_record(game, write_run, run);
    garrison_control(game, 0, GARRISON_OWNER_GAME, GARRISON_OWNER_GAME, GARRISON_OWNER_GAME);
    summon_pet(game, &hero);

    for (long frames = strtol(argv[3], NULL, 10) * GARRISON_STEPS_PER_SECOND; frames > 0; --frames) {
        move_enemies(game);
        land_blows(game);
        garrison_step(game);
        if (handle_events(game, &hero))
            play_hero(game, &hero);
        else
            garrison_respawn(game, hero.id, false);
    }

    printf("%d kills, %d parries, hash %016llx\n", hero.kills, hero.parries, (unsigned long long)garrison_hash(game));
    garrison_record(game, NULL, NULL);
    garrison_free(game);
    return fclose(run) == 0 ? 0 : 1;
}
