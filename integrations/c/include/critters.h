// Critters: goal-driven creature AI for RTS squads. This file is generated.
//
// A pointer must be null or valid, and text is UTF-8 that ends in a zero. The library keeps nothing that it is given.
// What a function lends stays valid until that function is next called on the same handle, or that is freed.
// A handle may move between threads. Only calls that take it as const may overlap.

#pragma once

#include <stdbool.h>
#include <stdint.h>

// The id of nobody, and the number of no order. A zeroed struct names nobody.
#define CRITTERS_NOBODY 0

// The number in C of the id or the order that is 0 in Rust and in files, since 0 means nobody here. All others keep their numbers.
#define CRITTERS_FIRST_ID 9223372036854775806

// How a call went. After any but `Ok`, `critters_error_message` says why.
enum CrittersStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The call succeeded.
  CRITTERS_STATUS_OK = 0,
  // A pointer is null.
  CRITTERS_STATUS_NULL_POINTER = 1,
  // An id names nothing, or something that has been removed.
  CRITTERS_STATUS_STALE_ID = 2,
  // A number is out of range, a name is unknown, or a text has mistakes.
  CRITTERS_STATUS_INVALID = 3,
  // A save is cut short, corrupt, or from a newer version.
  CRITTERS_STATUS_UNREADABLE = 4,
  // The library has a bug. Free the handles that the call was given.
  CRITTERS_STATUS_PANIC = 5,
  // A file could not be read or written.
  CRITTERS_STATUS_IO = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrittersStatus CrittersStatus;
#else
typedef uint32_t CrittersStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How two teams treat each other.
enum CrittersRelation
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The teams fight each other, as different teams do at first.
  CRITTERS_RELATION_ENEMY = 0,
  // The teams leave each other alone.
  CRITTERS_RELATION_NEUTRAL = 1,
  // The teams pass on alerts to each other.
  CRITTERS_RELATION_ALLIED = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrittersRelation CrittersRelation;
#else
typedef uint32_t CrittersRelation;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an event is, and which of its fields are set. A later version may add more.
enum CrittersEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The `order` ran to its end.
  CRITTERS_EVENT_KIND_ORDER_DONE = 0,
  // The `order` failed, and `text` says why.
  CRITTERS_EVENT_KIND_ORDER_FAILED = 1,
  // All who had the `order` were given another.
  CRITTERS_EVENT_KIND_ORDER_CANCELLED = 2,
  // The top goal of `id` is now of the kind `text`, and about `other`. `count` is a `CrittersReason`.
  CRITTERS_EVENT_KIND_GOAL_CHANGED = 3,
  // `id` gave up on a place, because other bodies blocked the way.
  CRITTERS_EVENT_KIND_STUCK = 4,
  // `id` had no enemy in sight, and now sees `other`.
  CRITTERS_EVENT_KIND_SPOTTED = 5,
  // `id` has lost sight of `other`, its last enemy.
  CRITTERS_EVENT_KIND_LOST_SIGHT = 6,
  // `id` turns out of the way of a hazard.
  CRITTERS_EVENT_KIND_BEGAN_DODGE = 7,
  // `id` begins to flee from `other`.
  CRITTERS_EVENT_KIND_BEGAN_RETREAT = 8,
  // `id` winds up against `other`, for the ability `text`, or for its weapon if that is empty.
  CRITTERS_EVENT_KIND_BEGAN_WINDUP = 9,
  // `id` has raised the signal `text`.
  CRITTERS_EVENT_KIND_SIGNAL = 10,
  // `id` says `text`.
  CRITTERS_EVENT_KIND_SAID = 11,
  // `id` is to do the action `text`, perhaps `at` a place, and waits for `critters_answer`.
  CRITTERS_EVENT_KIND_ACTION_ASKED = 12,
  // `id` no longer waits for the action `text`.
  CRITTERS_EVENT_KIND_ACTION_CANCELLED = 13,
  // The game is to add `count` members to the squad `text`, perhaps `at` a place.
  CRITTERS_EVENT_KIND_SPAWN_ASKED = 14,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrittersEventKind CrittersEventKind;
#else
typedef uint32_t CrittersEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an outcome is, and which of its fields are set. A later version may add more.
enum CrittersOutcomeKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // `by` fired its weapon from `at`. An instant shot ended at `to`.
  CRITTERS_OUTCOME_KIND_SHOT = 0,
  // `id` lost `amount` of health to `by`, `at` a place.
  CRITTERS_OUTCOME_KIND_HIT = 1,
  // The statuses of `id` kept a blow of `by` off it, or absorbed `amount` of it.
  CRITTERS_OUTCOME_KIND_BLOCKED = 2,
  // `id` of `team` died `at` a place, and has been removed.
  CRITTERS_OUTCOME_KIND_DIED = 3,
  // `by` used the ability `text` from `at`, on `id` or the place `to`.
  CRITTERS_OUTCOME_KIND_USED = 4,
  // An ability of `by` took effect over `region`.
  CRITTERS_OUTCOME_KIND_BURST = 5,
  // `by` gave `id` the effect `text`, which is written in RON.
  CRITTERS_OUTCOME_KIND_AFFECTED = 6,
  // `by` spawned `id` of the species `text` `at` a place. The game gives it a body.
  CRITTERS_OUTCOME_KIND_SPAWNED = 7,
  // `id` is now of the species `text`.
  CRITTERS_OUTCOME_KIND_BECAME = 8,
  // `by` left the item `text` `at` a place, for `amount` seconds. `detail` is its effect. The game adds it.
  CRITTERS_OUTCOME_KIND_LEFT = 9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrittersOutcomeKind CrittersOutcomeKind;
#else
typedef uint32_t CrittersOutcomeKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a shape is. A later version may add more.
enum CrittersForm
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A filled dot, best drawn at a fixed size on screen.
  CRITTERS_FORM_DOT = 0,
  // A small cross, best drawn at a fixed size on screen.
  CRITTERS_FORM_CROSS = 1,
  // A horizontal circle, whose radius is `size`.
  CRITTERS_FORM_CIRCLE = 2,
  // A line to `end`.
  CRITTERS_FORM_LINE = 3,
  // The icon of the goal kind `text`, `size` above the ground. `critters_icon` gives its strokes.
  CRITTERS_FORM_ICON = 4,
  // The label `text`, `size` above the ground.
  CRITTERS_FORM_LABEL = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrittersForm CrittersForm;
#else
typedef uint32_t CrittersForm;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A cell of a grid.
enum CrittersCell
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Open ground, which stops nothing.
  CRITTERS_CELL_GROUND = 0,
  // A wall, which stops bodies, sight and shots.
  CRITTERS_CELL_WALL = 1,
  // Water, which stops only bodies.
  CRITTERS_CELL_WATER = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrittersCell CrittersCell;
#else
typedef uint32_t CrittersCell;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why a creature would want an item.
enum CrittersItemKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Creatures fetch the item while they are hurt.
  CRITTERS_ITEM_KIND_HEAL = 0,
  // Creatures fetch the item while they have no boost.
  CRITTERS_ITEM_KIND_BOOST = 1,
  // Creatures fetch the item only when a script or an order says so.
  CRITTERS_ITEM_KIND_CARRY = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrittersItemKind CrittersItemKind;
#else
typedef uint32_t CrittersItemKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why a top goal changed.
enum CrittersReason
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // An order or a script said so.
  CRITTERS_REASON_ORDERED = 0,
  // The creature noticed something.
  CRITTERS_REASON_NOTICED = 1,
  // Another goal scored more.
  CRITTERS_REASON_OUTSCORED = 2,
  // The old goal ended.
  CRITTERS_REASON_ENDED = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrittersReason CrittersReason;
#else
typedef uint32_t CrittersReason;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a search for a route has come to.
enum CrittersRouteKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // There is no way.
  CRITTERS_ROUTE_KIND_NONE = 0,
  // The corners lead to the end.
  CRITTERS_ROUTE_KIND_FOUND = 1,
  // The corners lead a part of the way, and the rest is asked for later.
  CRITTERS_ROUTE_KIND_STAGE = 2,
  // The search goes on, and is asked about again.
  CRITTERS_ROUTE_KIND_NOT_YET = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrittersRouteKind CrittersRouteKind;
#else
typedef uint32_t CrittersRouteKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The shape of a region.
enum CrittersShapeKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A circle, whose radius is the reach.
  CRITTERS_SHAPE_KIND_CIRCLE = 0,
  // A cone, whose `spread` is its angle in degrees.
  CRITTERS_SHAPE_KIND_CONE = 1,
  // A strip, whose `spread` is its width.
  CRITTERS_SHAPE_KIND_LINE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrittersShapeKind CrittersShapeKind;
#else
typedef uint32_t CrittersShapeKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The species that a question is about. It lasts for the callback that is given it.
typedef struct CrittersAgent CrittersAgent;

// Reads RON files, maps and levels, from the disk or from what the game has added.
typedef struct CrittersFiles CrittersFiles;

// The minds of all creatures in a game, with the rules of combat and what each team knows.
typedef struct CrittersMinds CrittersMinds;

// Writes down what happens in a game.
typedef struct CrittersRecorder CrittersRecorder;

// A route that a callback is building. It lasts for that callback.
typedef struct CrittersRoute CrittersRoute;

// A grid, a navmesh, or a terrain of the game's own.
typedef struct CrittersTerrain CrittersTerrain;

// A name, with a number whose meaning the function gives.
typedef struct CrittersNamed {
  // The name.
  const char *name;
  // The number.
  float value;
} CrittersNamed;

// The state of one of a body's abilities.
typedef struct CrittersAbility {
  // The ability's name.
  const char *name;
  // Seconds until it is ready, which is infinite if it has run out for good.
  float ready_in;
  // Its charges, or -1 if its uses are not counted.
  int32_t charges;
} CrittersAbility;

// A point, a velocity or a direction, in the game's axes and unit. A direction that the library gives has the length 1.
typedef struct CrittersVec3 {
  // The horizontal axis along a grid's rows.
  float x;
  // The height, unless z is up.
  float y;
  // The other horizontal axis, unless it is up.
  float z;
} CrittersVec3;

// How the game lays out its space. Files and the text of steps are always in metres, with the height last.
typedef struct CrittersAxes {
  // How many of the game's units make a metre, which is the width of a grid's cell.
  float units_per_metre;
  // Whether z is up, and a grid's rows follow each other along y. If not, y is up.
  bool z_up;
  // Whether the axes are left-handed.
  bool left_handed;
  // Whether the corners of a triangle run clockwise, as seen from its front.
  bool clockwise;
} CrittersAxes;

// The game's report on the current state of a body. Zero is the usual value of every field after `health`.
typedef struct CrittersBody {
  // The id of the creature or actor.
  uint64_t id;
  // Where the body's feet are.
  struct CrittersVec3 position;
  // The body's health, in the units of its species' `health`.
  float health;
  // The direction in which an actor points its weapon.
  struct CrittersVec3 aim;
  // How well the body is hidden, from 0, in plain view, to 1, unseen.
  float cloak;
  // The factor on the body's speed while it is `boosted`.
  float boost;
  // Whether the body has a boost, so that `boost` applies.
  bool boosted;
  // Whether the body carries an item.
  bool carrying;
  // Whether the body is stunned, and can do nothing.
  bool stunned;
  // Whether the body is disarmed, and can harm nobody.
  bool disarmed;
  // The share of its speed that the body has lost: 0 for none, 0.5 for a slow, and 1 for a root.
  float slow;
} CrittersBody;

// Where a body is, for a game whose health and statuses the rules keep.
typedef struct CrittersMotion {
  // The id of the creature or actor.
  uint64_t id;
  // Where the body's feet are.
  struct CrittersVec3 position;
  // The body's velocity, if `has_velocity` is set.
  struct CrittersVec3 velocity;
  // The direction in which an actor points its weapon.
  struct CrittersVec3 aim;
  // How tall the body is, as when it crouches, or 0 for no change.
  float height;
  // Whether `velocity` applies. If not, that is worked out from the change of position.
  bool has_velocity;
} CrittersMotion;

// What the minds know of a body.
typedef struct CrittersBodyInfo {
  // The name of the body's species.
  const char *species;
  // The name of the body's squad, or an empty text.
  const char *squad;
  // A short name to show to people, such as `wolf 3`.
  const char *label;
  // Where the body's feet are.
  struct CrittersVec3 position;
  // The body's health.
  float health;
  // The factor on the body's speed, which a player's controller should apply.
  float speed_factor;
  // How high a flyer is above its ground.
  float altitude;
  // The body's team.
  uint8_t team;
  // Whether the body can do nothing.
  bool is_stunned;
  // Whether a status hides the body.
  bool is_hidden;
  // Whether the body stands still for a windup.
  bool is_winding_up;
} CrittersBodyInfo;

// An upright box.
typedef struct CrittersBox {
  // One corner.
  struct CrittersVec3 corner;
  // The opposite corner, before the box is turned.
  struct CrittersVec3 opposite;
  // The turn about its middle, from the x axis toward the other horizontal one.
  float degrees;
  // Whether it is on every floor, whatever its heights. On a grid it always is.
  bool every_floor;
} CrittersBox;

// The obstacle of a body whose species is `solid`.
typedef struct CrittersBuilding {
  // The body.
  uint64_t id;
  // The box that it fills.
  struct CrittersBox bounds;
} CrittersBuilding;

// Something that happened on a tick. An id that does not apply is `CRITTERS_NOBODY`, and such a text is empty.
typedef struct CrittersEvent {
  // The creature that the event is about.
  uint64_t id;
  // The other body in the event, such as a target or an enemy.
  uint64_t other;
  // The number of an order.
  uint64_t order;
  // A name or a message, whose meaning depends on `kind`.
  const char *text;
  // The kind of event, which says which other fields are set.
  CrittersEventKind kind;
  // How many members to add, for `SpawnAsked`, or the reason of a `GoalChanged`.
  uint32_t count;
  // The place of the event, if `has_place` is set.
  struct CrittersVec3 at;
  // Whether `at` holds a place.
  bool has_place;
} CrittersEvent;

// A point that may be missing.
typedef struct CrittersSpot {
  // The point, if there is one.
  struct CrittersVec3 at;
  // Whether there is a point.
  bool exists;
} CrittersSpot;

// The state of mind of one creature.
typedef struct CrittersExplanation {
  // What it is doing, in words.
  const char *doing;
  // For how long and why, in words.
  const char *because;
  // The kind of its last goal, or an empty text.
  const char *previous_goal;
  // Its stance, such as `Defensive`.
  const char *stance;
  // The tick on which its goal last changed.
  uint32_t switched_on;
  // How suspicious it is, from 0 to 1.
  float suspicion;
  // The place where it belongs.
  struct CrittersVec3 post;
  // The nearest point that its leash is tied to.
  struct CrittersSpot leash_anchor;
  // The leash's length.
  float leash;
} CrittersExplanation;

// One of a creature's goals or abilities, with its score.
typedef struct CrittersScore {
  // The body or item that it is about.
  uint64_t target;
  // The goal's kind, or the ability's name.
  const char *name;
  // The factors of the score in words, or why the ability cannot be used.
  const char *detail;
  // The score.
  float value;
  // Whether it is the goal that is pursued.
  bool is_top;
  // Whether it is an ability.
  bool is_ability;
} CrittersScore;

// A step of a creature's order that is under way.
typedef struct CrittersStep {
  // The step's name.
  const char *label;
  // How far it has come, and the terms of its condition, in words.
  const char *state;
  // The file in which it is written, or an empty text.
  const char *file;
  // The line on which it is written.
  uint32_t line;
} CrittersStep;

// An enemy that a creature has in mind.
typedef struct CrittersKnownEnemy {
  // The enemy.
  uint64_t id;
  // Where it was last known to be.
  struct CrittersVec3 at;
  // Seconds since then.
  float age;
  // Whether it is in sight.
  bool visible;
} CrittersKnownEnemy;

// How well a team's creatures fight. Both factors are 1 at first.
typedef struct CrittersDifficulty {
  // The factor on how well they aim.
  float accuracy;
  // The factor on how long they take to react.
  float reaction_time;
} CrittersDifficulty;

// What a creature wants its body to do. An id that does not apply is `CRITTERS_NOBODY`.
typedef struct CrittersIntent {
  // The creature.
  uint64_t id;
  // The body or item that the creature's top goal is about.
  uint64_t target;
  // The enemy that the creature wants to shoot, until the game reports the shot.
  uint64_t fire_at;
  // The item to pick up.
  uint64_t pick_up;
  // The body to use the `ability` on.
  uint64_t ability_target;
  // The name of the ability to use, until the game reports the use; or null.
  const char *ability;
  // The kind of the creature's top goal, such as `idle`, `move` or `attack`.
  const char *goal;
  // The velocity that the creature wants, in units a second. It already keeps clear of walls and neighbours. Only a flyer's
  // has an upward part.
  struct CrittersVec3 velocity;
  // The direction in which the creature looks and shoots.
  struct CrittersVec3 facing;
  // A facing to animate from, which does not follow each leg of the zig-zag.
  struct CrittersVec3 steady_facing;
  // Where to use the `ability`.
  struct CrittersVec3 ability_at;
  // The far end of the link that the creature is on.
  struct CrittersVec3 link_end;
  // Whether the creature is on a link. The game moves it to `link_end`, and then calls `critters_end_link`.
  bool takes_link;
  // Whether the creature wants to put down what it carries.
  bool drops;
} CrittersIntent;

// A piece of ground that an ability covers.
typedef struct CrittersRegion {
  // A `CrittersShapeKind`.
  uint32_t shape_kind;
  // A circle's centre, or where a cone or a line starts.
  struct CrittersVec3 origin;
  // The way that a cone or a line points.
  struct CrittersVec3 direction;
  // How far it reaches from its origin.
  float reach;
  // A cone's angle or a line's width.
  float spread;
} CrittersRegion;

// The parts of an intent that few games need.
typedef struct CrittersIntentDetails {
  // The body or item that the top goal is acting on.
  uint64_t acts_on;
  // The kind of the link that the creature is on, or an empty text.
  const char *link_kind;
  // How long that link takes the creature.
  float link_seconds;
  // Where the top goal is acting.
  struct CrittersSpot acts_at;
  // Where to point the shot or the ability, with its lead, lag and scatter.
  struct CrittersSpot aim_point;
  // The ground that the ability covers if it starts now. Its `reach` is 0 if it has no shape.
  struct CrittersRegion region;
} CrittersIntentDetails;

// An enemy that a team sees, or knew of once.
typedef struct CrittersSighting {
  // The enemy.
  uint64_t id;
  // Where it is, or was last known to be.
  struct CrittersVec3 at;
  // The tick on which it was last seen, heard or felt.
  uint32_t tick;
  // The enemy's team.
  uint8_t team;
  // Whether the team sees it now.
  bool is_in_view;
} CrittersSighting;

// A circle of ground that routes should keep out of.
typedef struct CrittersDanger {
  // The circle's centre.
  struct CrittersVec3 at;
  // The circle's radius.
  float radius;
  // The metres of detour that one metre through it is worth.
  float cost;
} CrittersDanger;

// One point of a named place or route.
typedef struct CrittersPlace {
  // The name of the place. The points of a route follow each other.
  const char *name;
  // The point.
  struct CrittersVec3 at;
} CrittersPlace;

// An `Action` step that waits for `critters_answer`.
typedef struct CrittersAction {
  // The creature.
  uint64_t id;
  // The action's name.
  const char *name;
  // Seconds since it was asked for.
  float elapsed;
  // The step's `place`.
  struct CrittersSpot place;
} CrittersAction;

// A step that has started or failed, or a rule that has fired.
typedef struct CrittersStepReport {
  // A member of the group that runs it.
  uint64_t member;
  // The file in which it is written.
  const char *file;
  // Why the step has failed, or an empty text.
  const char *failure;
  // The line on which it is written.
  uint32_t line;
  // Whether it is a rule.
  bool is_a_rule;
} CrittersStepReport;

// The creatures that get an order. Each function that takes a group gives the order's number, which also appears in
// the event that ends the order.
typedef struct CrittersGroup {
  // The ids of the creatures.
  const uint64_t *ids;
  // How many ids there are.
  uint32_t count;
  // Whether the order is queued after those that the creatures have. If not, it replaces them.
  bool queued;
} CrittersGroup;

// Something that the rules have made happen.
typedef struct CrittersOutcome {
  // The body that it happened to.
  uint64_t id;
  // The body that did it, which may be dead by now.
  uint64_t by;
  // A name, whose meaning depends on `kind`.
  const char *text;
  // An item's effect, in RON.
  const char *detail;
  // The kind of outcome, which says which other fields are set.
  CrittersOutcomeKind kind;
  // Health or seconds.
  float amount;
  // Where it happened.
  struct CrittersVec3 at;
  // Where it was aimed.
  struct CrittersSpot to;
  // The ground that a burst covered.
  struct CrittersRegion region;
  // The team of a dead body, or of the user of a burst.
  uint8_t team;
  // Whether a burst affected the team's enemies. If not, it affected its friends.
  bool is_harmful;
} CrittersOutcome;

// A body's move or a line of sight, which a terrain is asked about.
typedef struct CrittersQuestion {
  // The species that moves or looks.
  const struct CrittersAgent *agent;
  // The body that is looked at, which must not block the line.
  uint64_t target;
  // Where the move starts, at the feet, or the line, at the eyes.
  struct CrittersVec3 start;
  // Where it ends.
  struct CrittersVec3 end;
  // The radius that the body needs.
  float radius;
  // The body's height.
  float height;
  // The highest step that the body takes.
  float climb;
  // A spot where the body got stuck among others, which a route should go round if it can.
  struct CrittersSpot jam;
  // Whether the end has no height of its own, so that any floor will do.
  bool any_floor;
  // Whether the species flies.
  bool flies;
} CrittersQuestion;

// The game's answers about its ground. Only `can_move` and `route` are needed. Each gets `user` first, and must not call the
// minds. With the `threads` feature, several threads may ask at once.
typedef struct CrittersTerrainCallbacks {
  // Anything that the functions need. It must outlast the terrain.
  void *user;
  // Whether a body can go straight from the start to the end. If they are equal, whether it can stand there.
  bool (*can_move)(void *user, const struct CrittersQuestion *question);
  // Gives the corners after the start to `critters_route_add`, and returns a `CrittersRouteKind`.
  uint32_t (*route)(void *user, const struct CrittersQuestion *question, struct CrittersRoute *route);
  // Whether nothing blocks the view. By default, what stops a body does.
  bool (*can_see)(void *user, const struct CrittersQuestion *question);
  // Whether nothing stops a shot. By default, what blocks the view does.
  bool (*can_shoot)(void *user, const struct CrittersQuestion *question);
  // Moves `at` from the end to the nearest point where the body can stand, or returns false.
  bool (*snap)(void *user, const struct CrittersQuestion *question, struct CrittersVec3 *at);
  // Moves `at` from the end to the floor on which a straight walk ends, or returns false. By default the ground is flat.
  bool (*walk)(void *user, const struct CrittersQuestion *question, struct CrittersVec3 *at);
  // Moves `at` down to the ground under it, for flyers. By default that is at the height 0.
  void (*ground_under)(void *user, struct CrittersVec3 *at);
  // Moves `height` to the nearest at which a flyer can stay all the way, or returns false. By default the air is empty.
  bool (*altitude)(void *user, const struct CrittersQuestion *question, float *height);
  // The factor on the body's speed at the start. By default it is 1.
  float (*speed_factor)(void *user, const struct CrittersQuestion *question);
  // A number that changes whenever the answers do.
  uint64_t (*revision)(void *user);
} CrittersTerrainCallbacks;

// A corner of a route, or of a navmesh's polygon.
typedef struct CrittersCorner {
  // The kind of the link from the corner to the next, or an empty text.
  const char *link;
  // The corner.
  struct CrittersVec3 at;
  // Whether a route or a polygon starts with it.
  bool is_first;
} CrittersCorner;

// What a projectile strikes first on one tick's way.
typedef struct CrittersStrike {
  // The body that it strikes, or nobody for a wall.
  uint64_t id;
  // The share of the way at which it does, from 0 to 1. A negative one means that it strikes nothing.
  float share;
} CrittersStrike;

// Decides pieces of a fight in place of the rules. Any function may be null. Each gets `user` first, and must not call the minds.
typedef struct CrittersRefereeCallbacks {
  // Anything that the functions need.
  void *user;
  // Whether the rules carry out a use that a creature asks for.
  bool (*performs)(void *user, uint64_t by, const char *ability);
  // Changes what a projectile strikes between two points. With the `threads` feature, several threads may ask at once.
  void (*hit_test)(void *user, uint64_t by, const struct CrittersVec3 *ends, struct CrittersStrike *strike);
  // Whether an ability affects a body that the rules have found within its reach.
  bool (*reaches)(void *user, uint64_t by, const char *ability, uint64_t target);
  // The damage of a blow, given the usual one.
  float (*damage)(void *user, uint64_t by, uint64_t target, const char *cause, float usual);
  // Whether a body with no health left dies.
  bool (*dies)(void *user, uint64_t id);
  // Changes what walls leave of a dash's or a knock-back's velocity, given the one that is `wanted`.
  void (*slide)(void *user, uint64_t id, const struct CrittersVec3 *wanted, struct CrittersVec3 *velocity);
} CrittersRefereeCallbacks;

// Something to step out of the way of, such as a bolt, a grenade or a fire.
typedef struct CrittersHazard {
  // Where the hazard is.
  struct CrittersVec3 position;
  // The hazard's velocity, in units a second.
  struct CrittersVec3 velocity;
  // The radius within which the hazard does harm.
  float radius;
  // Seconds since the hazard appeared.
  float age;
  // Seconds until the hazard ends.
  float left;
  // If `spares_team` is set, the hazard harms only the enemies of this team.
  uint8_t team;
  // Whether `team` applies.
  bool spares_team;
  // Whether the hazard does harm for as long as it lasts, as fire does.
  bool lasting;
} CrittersHazard;

// A tick's worth of a dash or a knock-back, which a body follows in place of its intent.
typedef struct CrittersForcedStep {
  // The body.
  uint64_t id;
  // The body's velocity.
  struct CrittersVec3 velocity;
  // Where the body's feet are after this tick, if it leaps.
  struct CrittersSpot leaps_to;
} CrittersForcedStep;

// A projectile in flight.
typedef struct CrittersBolt {
  // The shooter.
  uint64_t by;
  // The body that it was aimed at.
  uint64_t target;
  // Where it is.
  struct CrittersVec3 at;
  // Its velocity along the ground.
  struct CrittersVec3 velocity;
  // The shooter's team.
  uint8_t team;
} CrittersBolt;

// Ground that an ability is about to cover, or where its effects linger.
typedef struct CrittersArea {
  // The body that winds up, or nobody for an area that lingers.
  uint64_t by;
  // The ability that is wound up, or an empty text.
  const char *ability;
  // The ground.
  struct CrittersRegion region;
  // Seconds since the windup began.
  float elapsed;
  // Seconds until the windup ends.
  float left;
  // The user's team.
  uint8_t team;
  // Whether it affects the team's enemies.
  bool is_harmful;
} CrittersArea;

// A debug shape for the game to draw.
typedef struct CrittersShape {
  // The goal kind of an icon, or the text of a label.
  const char *text;
  // The kind of shape, which says which other fields are set.
  CrittersForm form;
  // Where the shape is, on the ground.
  struct CrittersVec3 at;
  // The far end of a line.
  struct CrittersVec3 end;
  // The radius of a circle, or the height of an icon or a label above the ground.
  float size;
  // The colour as 0xRRGGBBAA, in sRGB.
  uint32_t colour;
} CrittersShape;

// A line of an icon, in a square from -1 to 1, with y down.
typedef struct CrittersStroke {
  float x0;
  float y0;
  float x1;
  float y1;
} CrittersStroke;

// One of a body's statuses.
typedef struct CrittersBodyStatus {
  // The body that gave it.
  uint64_t by;
  // The status's name.
  const char *name;
  // Seconds until it ends, which is infinite if it lasts until it is removed.
  float seconds_left;
  // The damage that it can still absorb.
  float absorbs;
} CrittersBodyStatus;

// A jump, a drop or a ladder, for the species that list its kind.
typedef struct CrittersLink {
  // Where the link starts.
  struct CrittersVec3 start;
  // Where the link ends.
  struct CrittersVec3 end;
  // The link's kind, which can be any name.
  const char *kind;
  // Whether the link can also be taken from its end to its start.
  bool both_ways;
} CrittersLink;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Gives the names of all species, each with its full health.
CrittersStatus critters_species(struct CrittersMinds *minds, const struct CrittersNamed **first, uint32_t *count);

// Gives a number of the bestiary by its path, such as `species.wolf.weapon.damage`, `species.medic.abilities.mend.effects.0.Heal`
// or `statuses.poisoned.speed`. Lengths are in metres. True is 1, and false or a value that is left out is 0. This is slow, so ask once.
CrittersStatus critters_bestiary_number(const struct CrittersMinds *minds,
                                        const char *path,
                                        float *result);

// Gives any part of a species or a status as JSON, by a path such as `species.wolf` or `species.wolf.abilities`.
CrittersStatus critters_bestiary_json(struct CrittersMinds *minds, const char *path, const char **result);

// Gives the state of a body's abilities, in the order of their names.
CrittersStatus critters_abilities(struct CrittersMinds *minds,
                                  uint64_t id,
                                  const struct CrittersAbility **first,
                                  uint32_t *count);

// Gives the state of one ability of a body, or of its `$weapon` or `$sidearm`.
CrittersStatus critters_ability(struct CrittersMinds *minds,
                                uint64_t id,
                                const char *name,
                                struct CrittersAbility *result);

// Gives where a body should point an ability, or its `$weapon`, to hit a target now.
CrittersStatus critters_aim_point(const struct CrittersMinds *minds,
                                  const struct CrittersTerrain *terrain,
                                  uint64_t by,
                                  const char *ability,
                                  uint64_t target,
                                  struct CrittersVec3 *result);

// Says how every point, length and triangle is meant, in and out, for the whole process. Call it once, before anything else. The
// default is metres, y up, right-handed and anticlockwise.
CrittersStatus critters_set_axes(struct CrittersAxes axes);

// Adds a creature at full health, and gives its id.
CrittersStatus critters_add_creature(struct CrittersMinds *minds,
                                     const char *species,
                                     uint8_t team,
                                     struct CrittersVec3 at,
                                     uint64_t *id);

// Sets whether the AI controls a body. If not, the body is an actor, such as a player, which creatures see and fight.
CrittersStatus critters_set_steered(struct CrittersMinds *minds, uint64_t id, bool steered);

// Adds an item of a `CrittersItemKind`, and gives its id. Scripts refer to items of its sort by `name`.
CrittersStatus critters_add_item(struct CrittersMinds *minds,
                                 const char *name,
                                 uint32_t item_kind,
                                 struct CrittersVec3 at,
                                 uint64_t *id);

// Says where an item is now, if it has been dropped or pushed.
CrittersStatus critters_move_item(struct CrittersMinds *minds, uint64_t id, struct CrittersVec3 to);

// Reports the state of some bodies. Call it before each tick. If one is refused, those before it are still set.
CrittersStatus critters_set_bodies(struct CrittersMinds *minds, const struct CrittersBody *bodies, uint32_t count);

// Puts a body elsewhere at once, and makes that its post.
CrittersStatus critters_teleport(struct CrittersMinds *minds, uint64_t id, struct CrittersVec3 to);

// Moves a body to another team.
CrittersStatus critters_set_team(struct CrittersMinds *minds, uint64_t id, uint8_t team);

// Removes a body that has died, or an item that has been taken.
CrittersStatus critters_remove(struct CrittersMinds *minds, uint64_t id);

// Sets the `CrittersRelation` of two teams.
CrittersStatus critters_set_relation(struct CrittersMinds *minds, uint8_t a, uint8_t b, uint32_t relation);

// Reports where some bodies are, and leaves the rest of their state alone.
CrittersStatus critters_move_bodies(struct CrittersMinds *minds, const struct CrittersMotion *motions, uint32_t count);

// Gives what the minds know of a body.
CrittersStatus critters_body_info(struct CrittersMinds *minds, uint64_t id, struct CrittersBodyInfo *result);

// Gives the ids of all creatures and actors.
CrittersStatus critters_bodies(struct CrittersMinds *minds, const uint64_t **first, uint32_t *count);

// Gives the bodies that reached into a circle when the last tick began, on every floor.
CrittersStatus critters_bodies_near(struct CrittersMinds *minds,
                                    struct CrittersVec3 centre,
                                    float radius,
                                    const uint64_t **first,
                                    uint32_t *count);

// Limits a player's velocity so that it does not run into other bodies. Walls are left to the game.
CrittersStatus critters_keep_clear(const struct CrittersMinds *minds,
                                   uint64_t id,
                                   struct CrittersVec3 velocity,
                                   struct CrittersVec3 *result);

// Turns a creature at once to look along a direction.
CrittersStatus critters_set_facing(struct CrittersMinds *minds, uint64_t id, struct CrittersVec3 direction);

// Makes a body one of another species, as an upgrade does.
CrittersStatus critters_set_species(struct CrittersMinds *minds, uint64_t id, const char *species);

// Gives how two teams treat each other.
CrittersStatus critters_relation(const struct CrittersMinds *minds, uint8_t a, uint8_t b, CrittersRelation *result);

// The message for this thread's latest failed call. The text lasts until the thread's next failure.
const char *critters_error_message(void);

// The library's version, such as `0.2.0`.
const char *critters_version(void);

// Adds an obstacle, such as a wall or a closed door, or moves the one of this name.
CrittersStatus critters_set_obstacle(struct CrittersTerrain *terrain,
                                     const char *name,
                                     struct CrittersBox bounds,
                                     bool see_through);

// Removes an obstacle, and gives whether there was one.
CrittersStatus critters_remove_obstacle(struct CrittersTerrain *terrain, const char *name, bool *result);

// Gives the ground in a box a kind, which a species' `speed_on` refers to, or changes the zone of this name.
CrittersStatus critters_set_zone(struct CrittersTerrain *terrain,
                                 const char *name,
                                 const char *kind,
                                 struct CrittersBox bounds);

// Removes a zone, and gives whether there was one.
CrittersStatus critters_remove_zone(struct CrittersTerrain *terrain, const char *name, bool *result);

// Puts the bodies of `solid` species on a grid or a navmesh. Call it before each tick.
CrittersStatus critters_place_buildings(struct CrittersTerrain *terrain, const struct CrittersMinds *minds);

// Gives the bodies of `solid` species, to put them on the game's own terrain.
CrittersStatus critters_buildings(struct CrittersMinds *minds, const struct CrittersBuilding **first, uint32_t *count);

// Adds triangles to a navmesh, such as a part of the world that has streamed in, or replaces the piece of this name.
CrittersStatus critters_set_piece(struct CrittersTerrain *terrain,
                                  const char *name,
                                  const struct CrittersVec3 *corners,
                                  uint32_t triangle_count);

// Takes a piece out of a navmesh.
CrittersStatus critters_remove_piece(struct CrittersTerrain *terrain, const char *name);

// Opens or closes a door that a level's file has.
CrittersStatus critters_set_door(struct CrittersTerrain *terrain, const char *name, bool open);

// Gives the events of the last tick. The library owns the array, which lasts until the next call of this function.
CrittersStatus critters_events(struct CrittersMinds *minds, const struct CrittersEvent **first, uint32_t *count);

// Gives what a creature is doing, and why.
CrittersStatus critters_explain(struct CrittersMinds *minds,
                                const struct CrittersTerrain *terrain,
                                uint64_t id,
                                struct CrittersExplanation *result);

// Gives a creature's goals, the highest score first, and then its abilities.
CrittersStatus critters_explain_scores(struct CrittersMinds *minds,
                                       const struct CrittersTerrain *terrain,
                                       uint64_t id,
                                       const struct CrittersScore **first,
                                       uint32_t *count);

// Gives the steps of a creature's order that are under way, from the outermost inward.
CrittersStatus critters_explain_script(struct CrittersMinds *minds,
                                       const struct CrittersTerrain *terrain,
                                       uint64_t id,
                                       const struct CrittersStep **first,
                                       uint32_t *count);

// Gives the enemies that a creature has in mind.
CrittersStatus critters_explain_enemies(struct CrittersMinds *minds,
                                        const struct CrittersTerrain *terrain,
                                        uint64_t id,
                                        const struct CrittersKnownEnemy **first,
                                        uint32_t *count);

// Gives the points that a creature has yet to pass.
CrittersStatus critters_explain_route(struct CrittersMinds *minds,
                                      const struct CrittersTerrain *terrain,
                                      uint64_t id,
                                      const struct CrittersVec3 **first,
                                      uint32_t *count);

// Rates points as a creature's top goal would. Above 0 is better than where it stands. There are no ratings if it has no goal.
CrittersStatus critters_rate_ground(struct CrittersMinds *minds,
                                    const struct CrittersTerrain *terrain,
                                    uint64_t id,
                                    const struct CrittersVec3 *points,
                                    uint32_t point_count,
                                    const float **first,
                                    uint32_t *count);

// Sets how well a team's creatures fight.
CrittersStatus critters_set_difficulty(struct CrittersMinds *minds, uint8_t team, struct CrittersDifficulty difficulty);

// Gives how well a team's creatures fight.
CrittersStatus critters_difficulty(const struct CrittersMinds *minds, uint8_t team, struct CrittersDifficulty *result);

// Sets how many creatures may attack a body at once. With a negative number, its species' `max_attackers` holds again.
CrittersStatus critters_set_max_attackers(struct CrittersMinds *minds, uint64_t id, int32_t most);

// Gives the creatures that have a turn at attacking a body.
CrittersStatus critters_attackers(struct CrittersMinds *minds, uint64_t id, const uint64_t **first, uint32_t *count);

// Frees the files. A null pointer is ignored.
void critters_files_free(struct CrittersFiles *files);

// Makes a reader of files. Without `reads_the_disk` it knows only those that are added, as from an archive.
CrittersStatus critters_files_new(bool reads_the_disk, struct CrittersFiles **result);

// Adds a file under a path, or replaces it.
CrittersStatus critters_files_add(struct CrittersFiles *files, const char *path, const uint8_t *bytes, uint32_t count);

// Gives the warnings of the latest load, as text to show.
CrittersStatus critters_files_warnings(struct CrittersFiles *files, const char **result);

// Gives the paths that the latest load asked for, a line each, to watch them or to fetch those that were missing.
CrittersStatus critters_files_wanted(struct CrittersFiles *files, const char **result);

// Loads a bestiary with all that it includes, and gives it to the minds, as a hot reload does.
CrittersStatus critters_load_bestiary(struct CrittersFiles *files, const char *path, struct CrittersMinds *minds);

// Loads a grid from a Moving AI or Tiled map.
CrittersStatus critters_load_map(struct CrittersFiles *files, const char *path, struct CrittersTerrain **result);

// Loads an OBJ or glTF level, and bakes it for every species of the minds. `scale` is the metres in one of the file's units.
CrittersStatus critters_load_level(struct CrittersFiles *files,
                                   const char *path,
                                   bool z_up,
                                   float scale,
                                   const struct CrittersMinds *minds,
                                   struct CrittersTerrain **result);

// Gives what each creature wants, as of the last tick. Actors are left out. The library owns the array, which lasts
// until the next call of this function.
CrittersStatus critters_intents(struct CrittersMinds *minds, const struct CrittersIntent **first, uint32_t *count);

// Gives what one creature wants, as of the last tick.
CrittersStatus critters_intent(struct CrittersMinds *minds, uint64_t id, struct CrittersIntent *result);

// Gives the rest of what one creature wants.
CrittersStatus critters_intent_details(struct CrittersMinds *minds, uint64_t id, struct CrittersIntentDetails *result);

// Gives the point at a share, from 0 to 1, of the course of the link that a creature is on. It keeps clear of the level.
CrittersStatus critters_link_point(const struct CrittersMinds *minds,
                                   uint64_t id,
                                   float share,
                                   struct CrittersSpot *result);

// Updates a team's knowledge with what it sees now, and gives every enemy that it knows of. Ten calls a second are plenty.
CrittersStatus critters_sightings(struct CrittersMinds *minds,
                                  const struct CrittersTerrain *terrain,
                                  uint8_t team,
                                  const struct CrittersSighting **first,
                                  uint32_t *count);

// Saves a team's sightings, and gives the bytes.
CrittersStatus critters_save_sightings(struct CrittersMinds *minds,
                                       uint8_t team,
                                       const uint8_t **first,
                                       uint32_t *count);

// Gives a team the sightings that were saved of it.
CrittersStatus critters_load_sightings(struct CrittersMinds *minds, const uint8_t *bytes, uint32_t count);

// Gives the dangers that a team knows of.
CrittersStatus critters_dangers(struct CrittersMinds *minds,
                                uint8_t team,
                                const struct CrittersDanger **first,
                                uint32_t *count);

// Tells a team of a danger of the game's own, or changes the one of this name.
CrittersStatus critters_set_danger(struct CrittersMinds *minds,
                                   uint8_t team,
                                   const char *name,
                                   struct CrittersDanger danger);

// Removes a danger that the game has set, and gives whether there was one.
CrittersStatus critters_remove_danger(struct CrittersMinds *minds, uint8_t team, const char *name, bool *result);

// Makes minds from the text of a `Bestiary(...)`. For one that includes files, go on to `critters_load_bestiary`. They
// tick from 5 to 1,000 times a second.
CrittersStatus critters_minds_new(const char *bestiary, uint64_t seed, uint32_t tick_rate, struct CrittersMinds **made);

// Frees the minds, and every array and text that they have given out. A null pointer is ignored.
void critters_minds_free(struct CrittersMinds *minds);

// Swaps the species and behaviours, as a hot reload does.
CrittersStatus critters_set_bestiary(struct CrittersMinds *minds, const char *bestiary);

// Lets every creature think once.
CrittersStatus critters_tick(struct CrittersMinds *minds, const struct CrittersTerrain *terrain);

// A hash of the whole state, which is the same for the same calls on any platform and from any language.
CrittersStatus critters_hash(const struct CrittersMinds *minds, uint64_t *hash);

// Saves the minds, and gives the bytes, which the library owns. A save holds the bestiary and keeps every id, but does
// not hold the terrain, the rules or what teams know.
CrittersStatus critters_save(struct CrittersMinds *minds, const uint8_t **first, uint32_t *count);

// Makes minds from a save.
CrittersStatus critters_load(const uint8_t *bytes, uint32_t count, struct CrittersMinds **made);

// Copies the minds with their rules and what teams know, which is cheap enough for rollback.
CrittersStatus critters_minds_clone(const struct CrittersMinds *minds, struct CrittersMinds **result);

// Gives the number of ticks that have been run.
CrittersStatus critters_ticks(const struct CrittersMinds *minds, uint32_t *result);

// Gives the number of ticks in a second.
CrittersStatus critters_tick_rate(const struct CrittersMinds *minds, uint32_t *result);

// Changes the number of ticks in a second, before the first body and the first tick.
CrittersStatus critters_set_tick_rate(struct CrittersMinds *minds, uint32_t tick_rate);

// Gives the work that is spent on routes in one tick.
CrittersStatus critters_route_budget(const struct CrittersMinds *minds, uint32_t *result);

// Changes the work that is spent on routes in one tick.
CrittersStatus critters_set_route_budget(struct CrittersMinds *minds, uint32_t budget);

// Makes room for this many more bodies.
CrittersStatus critters_reserve(struct CrittersMinds *minds, uint32_t additional);

// Gives the living members of a squad.
CrittersStatus critters_squad(struct CrittersMinds *minds, const char *name, const uint64_t **first, uint32_t *count);

// Gives the points of all named places.
CrittersStatus critters_places(struct CrittersMinds *minds, const struct CrittersPlace **first, uint32_t *count);

// Gives a body's own facts with their values, or with `CRITTERS_NOBODY` the shared ones.
CrittersStatus critters_facts(struct CrittersMinds *minds,
                              uint64_t owner,
                              const struct CrittersNamed **first,
                              uint32_t *count);

// Gives every signal that has been raised or that a running script names. The value is 1 if it was raised on the last tick.
CrittersStatus critters_signals(struct CrittersMinds *minds,
                                const struct CrittersNamed **first,
                                uint32_t *count);

// Raises a signal on behalf of a body, whose position scripts can then use as the signal's `Sender`.
CrittersStatus critters_signal_from(struct CrittersMinds *minds, const char *name, uint64_t sender);

// Gives the actions that await an answer, as after a load.
CrittersStatus critters_actions(struct CrittersMinds *minds, const struct CrittersAction **first, uint32_t *count);

// Gives what became of steps and rules on the last tick.
CrittersStatus critters_step_reports(struct CrittersMinds *minds,
                                     const struct CrittersStepReport **first,
                                     uint32_t *count);

// Names a place for scripts, or with several points a route.
CrittersStatus critters_set_place(struct CrittersMinds *minds,
                                  const char *name,
                                  const struct CrittersVec3 *points,
                                  uint32_t count);

// Puts bodies in the squad that scripts know by a name.
CrittersStatus critters_add_to_squad(struct CrittersMinds *minds,
                                     const char *name,
                                     const uint64_t *ids,
                                     uint32_t count);

// Raises a signal for scripts.
CrittersStatus critters_signal(struct CrittersMinds *minds, const char *name);

// Writes a body's own fact, or with `CRITTERS_NOBODY` a shared one.
CrittersStatus critters_set_fact(struct CrittersMinds *minds, uint64_t owner, const char *name, float value);

// Reads a body's own fact, or with `CRITTERS_NOBODY` a shared one.
CrittersStatus critters_fact(const struct CrittersMinds *minds, uint64_t owner, const char *name, float *value);

// Ends the action that a creature was asked for, if it still waits.
CrittersStatus critters_answer(struct CrittersMinds *minds, uint64_t id, bool has_succeeded);

// Orders any steps of the behaviour language, such as `Run("guard", {"post": (4, 4)})`.
CrittersStatus critters_order_steps(struct CrittersMinds *minds,
                                    struct CrittersGroup group,
                                    const char *steps,
                                    uint64_t *order);

// Orders a move, whatever happens on the way.
CrittersStatus critters_order_move(struct CrittersMinds *minds,
                                   struct CrittersGroup group,
                                   struct CrittersVec3 to,
                                   uint64_t *order);

// Orders a move that fights whatever is met.
CrittersStatus critters_order_attack_move(struct CrittersMinds *minds,
                                          struct CrittersGroup group,
                                          struct CrittersVec3 to,
                                          uint64_t *order);

// Orders an attack on a body.
CrittersStatus critters_order_attack(struct CrittersMinds *minds,
                                     struct CrittersGroup group,
                                     uint64_t target,
                                     uint64_t *order);

// Orders a group to follow a body, and fight what comes near it.
CrittersStatus critters_order_escort(struct CrittersMinds *minds,
                                     struct CrittersGroup group,
                                     uint64_t ward,
                                     uint64_t *order);

// Orders the nearest member of a group to pick an item up.
CrittersStatus critters_order_get_item(struct CrittersMinds *minds,
                                       struct CrittersGroup group,
                                       uint64_t item,
                                       uint64_t *order);

// Orders one use of an ability on a body, or with `CRITTERS_NOBODY` at a place.
CrittersStatus critters_order_use(struct CrittersMinds *minds,
                                  struct CrittersGroup group,
                                  const char *ability,
                                  uint64_t target,
                                  struct CrittersVec3 at,
                                  uint64_t *order);

// Starts a director, which is a script that runs without any creatures of its own.
CrittersStatus critters_direct(struct CrittersMinds *minds, const char *steps, uint64_t *order);

// Orders a group to keep within a distance of a body.
CrittersStatus critters_order_follow(struct CrittersMinds *minds,
                                     struct CrittersGroup group,
                                     uint64_t leader,
                                     float distance,
                                     uint64_t *order);

// Orders a goal of any kind about a body or an item, with a priority from 0 to 100.
CrittersStatus critters_order_goal(struct CrittersMinds *minds,
                                   struct CrittersGroup group,
                                   const char *kind,
                                   uint64_t target,
                                   float priority,
                                   uint64_t *order);

// Replaces the steps of an order, as a hot reload does. Gives false if the order has ended.
CrittersStatus critters_revise(struct CrittersMinds *minds, uint64_t order, const char *steps, bool *result);

// Gives the order that a creature is carrying out, and then those that it has queued.
CrittersStatus critters_orders(struct CrittersMinds *minds, uint64_t id, const uint64_t **first, uint32_t *count);

// Cancels a director. Gives false if it is not running.
CrittersStatus critters_dismiss(struct CrittersMinds *minds, uint64_t director, bool *result);

// Gives the directors that are running.
CrittersStatus critters_directors(struct CrittersMinds *minds, const uint64_t **first, uint32_t *count);

// Gives whether a condition of the behaviour language holds for a group.
CrittersStatus critters_holds(const struct CrittersMinds *minds,
                              const uint64_t *ids,
                              uint32_t count,
                              const char *condition,
                              bool *result);

// Gives what the rules made happen on the last tick, in order.
CrittersStatus critters_outcomes(struct CrittersMinds *minds, const struct CrittersOutcome **first, uint32_t *count);

// Makes a terrain that asks the game's functions. The struct is copied.
CrittersStatus critters_terrain_new(const struct CrittersTerrainCallbacks *callbacks, struct CrittersTerrain **result);

// Adds a corner to a route. `link` is the kind of the link from it to the next corner, or null for a walk.
CrittersStatus critters_route_add(struct CrittersRoute *route, struct CrittersVec3 corner, const char *link);

// Says how much of the tick's budget for routes the search has taken.
CrittersStatus critters_route_set_work(struct CrittersRoute *route, uint32_t work);

// Gives the circles that a route should keep out of. One with an infinite cost is a body that stands still.
CrittersStatus critters_route_dangers(struct CrittersRoute *route,
                                      const struct CrittersDanger **first,
                                      uint32_t *count);

// Gives whether a question is about the species of this name.
CrittersStatus critters_agent_is(const struct CrittersAgent *agent, const char *species, bool *result);

// Gives whether the species takes links of a kind.
CrittersStatus critters_agent_can_take(const struct CrittersAgent *agent, const char *kind, bool *result);

// Gives the factor on the species' speed on a kind of ground.
CrittersStatus critters_agent_speed_on(const struct CrittersAgent *agent, const char *kind, float *result);

// Gives whether a body of a species can go in a straight line, or stand at a point if the two are equal.
CrittersStatus critters_can_move(const struct CrittersTerrain *terrain,
                                 const struct CrittersMinds *minds,
                                 const char *species,
                                 struct CrittersVec3 start,
                                 struct CrittersVec3 end,
                                 bool *result);

// Gives where a body ends up if it walks in a straight line, unless it cannot. This keeps bodies on the floor.
CrittersStatus critters_walk(const struct CrittersTerrain *terrain,
                             const struct CrittersMinds *minds,
                             const char *species,
                             struct CrittersVec3 start,
                             struct CrittersVec3 end,
                             struct CrittersSpot *result);

// Gives the point nearest to `end` that a body can reach from `start` and stand on.
CrittersStatus critters_snap(const struct CrittersTerrain *terrain,
                             const struct CrittersMinds *minds,
                             const char *species,
                             struct CrittersVec3 start,
                             struct CrittersVec3 end,
                             struct CrittersSpot *result);

// Gives the corners of a route after its start. There are none if there is no way.
CrittersStatus critters_find_route(struct CrittersTerrain *terrain,
                                   const struct CrittersMinds *minds,
                                   const char *species,
                                   struct CrittersVec3 start,
                                   struct CrittersVec3 end,
                                   const struct CrittersCorner **first,
                                   uint32_t *count);

// Gives whether nothing blocks the view between two points.
CrittersStatus critters_can_see(const struct CrittersTerrain *terrain,
                                struct CrittersVec3 start,
                                struct CrittersVec3 end,
                                bool *result);

// Gives whether nothing stops a shot between two points.
CrittersStatus critters_can_shoot(const struct CrittersTerrain *terrain,
                                  struct CrittersVec3 start,
                                  struct CrittersVec3 end,
                                  bool *result);

// Gives the floor of a navmesh under a point.
CrittersStatus critters_floor_under(const struct CrittersTerrain *terrain,
                                    struct CrittersVec3 at,
                                    struct CrittersSpot *result);

// Gives where a line first meets a navmesh's level.
CrittersStatus critters_cast(const struct CrittersTerrain *terrain,
                             struct CrittersVec3 start,
                             struct CrittersVec3 end,
                             struct CrittersSpot *result);

// Gives the corners of the polygons on which a species can walk, one polygon after another. Draw them to check a bake.
CrittersStatus critters_polygons(struct CrittersTerrain *terrain,
                                 const struct CrittersMinds *minds,
                                 const char *species,
                                 const struct CrittersCorner **first,
                                 uint32_t *count);

// Gives the named places that a level's file has.
CrittersStatus critters_level_places(struct CrittersTerrain *terrain,
                                     const struct CrittersPlace **first,
                                     uint32_t *count);

// Writes the rest of a recording to its file, if it has one, and frees the recorder. A null pointer is ignored.
void critters_recorder_free(struct CrittersRecorder *recorder);

// Makes a recorder that writes each second to a file.
CrittersStatus critters_recorder_to_file(const char *path, struct CrittersRecorder **result);

// Makes a recorder that keeps the latest seconds in memory, up to 3,600.
CrittersStatus critters_recorder_ring(float seconds, struct CrittersRecorder **result);

// Records the tick that has just been run.
CrittersStatus critters_record(struct CrittersRecorder *recorder,
                               const struct CrittersMinds *minds,
                               const struct CrittersTerrain *terrain);

// Marks the present moment on the timeline.
CrittersStatus critters_recorder_mark(struct CrittersRecorder *recorder, const char *words);

// Writes what a ring holds to a file.
CrittersStatus critters_recorder_save(const struct CrittersRecorder *recorder, const char *path);

// Plays a tick as `critters_rules_tick` does, with some pieces decided by the game.
CrittersStatus critters_rules_tick_with(struct CrittersMinds *minds,
                                        const struct CrittersTerrain *terrain,
                                        const struct CrittersRefereeCallbacks *referee);

// Gives the corners of a region's outline, to draw it.
CrittersStatus critters_region_outline(struct CrittersMinds *minds,
                                       struct CrittersRegion region,
                                       const struct CrittersVec3 **first,
                                       uint32_t *count);

// Says that a shot has begun, at a target or at `CRITTERS_NOBODY`. It starts the cooldown, and can be heard.
CrittersStatus critters_report_shot(struct CrittersMinds *minds, uint64_t by, uint64_t target);

// Says that a use of an ability has begun, on a target or on `CRITTERS_NOBODY`. Its effects are the game's to apply.
CrittersStatus critters_report_use(struct CrittersMinds *minds, uint64_t by, const char *ability, uint64_t target);

// Says that a body was hit, by an attacker or by `CRITTERS_NOBODY`. Its health is still the game's to set.
CrittersStatus critters_report_damage(struct CrittersMinds *minds, uint64_t target, float amount, uint64_t by);

// Makes a noise. At a loudness of 1 it carries as far as a shot.
CrittersStatus critters_report_noise(struct CrittersMinds *minds, struct CrittersVec3 at, float loudness);

// Reports hazards for the next tick. If one is refused, those before it are still reported.
CrittersStatus critters_report_hazards(struct CrittersMinds *minds,
                                       const struct CrittersHazard *hazards,
                                       uint32_t count);

// Says that the game has taken a creature along its link.
CrittersStatus critters_end_link(struct CrittersMinds *minds, uint64_t id);

// Reports a hazard over a cone, a line or a circle. The position, velocity and radius of `hazard` are ignored.
CrittersStatus critters_report_hazard_over(struct CrittersMinds *minds,
                                           struct CrittersRegion region,
                                           struct CrittersHazard hazard);

// Plays the tick that the minds have just thought about. The rules keep health and statuses, so report bodies with
// `critters_move_bodies`.
CrittersStatus critters_rules_tick(struct CrittersMinds *minds, const struct CrittersTerrain *terrain);

// Gives the bodies that a dash or a knock-back carries on this tick.
CrittersStatus critters_forced_steps(struct CrittersMinds *minds,
                                     const struct CrittersForcedStep **first,
                                     uint32_t *count);

// Gives the projectiles in flight.
CrittersStatus critters_bolts(struct CrittersMinds *minds, const struct CrittersBolt **first, uint32_t *count);

// Gives the areas that abilities have left.
CrittersStatus critters_areas(struct CrittersMinds *minds, const struct CrittersArea **first, uint32_t *count);

// Gives the ground that abilities are about to cover.
CrittersStatus critters_telegraphs(struct CrittersMinds *minds, const struct CrittersArea **first, uint32_t *count);

// Starts a player's ability or `$weapon` on a body, or with `CRITTERS_NOBODY` at a place, and gives whether it could. Call it
// between `critters_tick` and `critters_rules_tick`.
CrittersStatus critters_start(struct CrittersMinds *minds,
                              uint64_t by,
                              const char *ability,
                              uint64_t target,
                              struct CrittersVec3 at,
                              bool *result);

// Starts a player's ability or `$weapon` along a crosshair, as `critters_start` does. Without `uses_pitch`, shots keep level with their targets.
CrittersStatus critters_start_along(struct CrittersMinds *minds,
                                    uint64_t by,
                                    const char *ability,
                                    struct CrittersVec3 direction,
                                    bool uses_pitch,
                                    bool *result);

// Applies effects to a body on the next tick, as from a trap. They are a RON list, such as `[Damage(20), Stun(1)]`.
CrittersStatus critters_inflict(struct CrittersMinds *minds, uint64_t id, const char *effects, uint64_t by);

// Applies an ability or a `$weapon` to a body on the next tick, after a hit test of the game's own.
CrittersStatus critters_report_hit(struct CrittersMinds *minds, uint64_t by, const char *ability, uint64_t target);

// Breaks off a body's windup, dash or knock-back.
CrittersStatus critters_interrupt(struct CrittersMinds *minds, uint64_t id);

// Gives a hash of all that the rules have under way.
CrittersStatus critters_rules_hash(const struct CrittersMinds *minds, uint64_t *result);

// Saves the rules, and gives the bytes. Keep them with those of `critters_save`.
CrittersStatus critters_save_rules(struct CrittersMinds *minds, const uint8_t **first, uint32_t *count);

// Gives loaded minds the rules that were saved with them.
CrittersStatus critters_load_rules(struct CrittersMinds *minds, const uint8_t *bytes, uint32_t count);

// Gives the debug shapes: the goal icons of one team's creatures, or with `reveal` of all; the named places; and the
// overlays of a `subject`, unless that is `CRITTERS_NOBODY`. The library owns the array.
CrittersStatus critters_shapes(struct CrittersMinds *minds,
                               const struct CrittersTerrain *terrain,
                               uint8_t team,
                               bool reveal,
                               uint64_t subject,
                               const struct CrittersShape **first,
                               uint32_t *count);

// Gives the lines that trace the icon of a goal kind. The library owns the array.
CrittersStatus critters_icon(struct CrittersMinds *minds,
                             const char *kind,
                             const struct CrittersStroke **first,
                             uint32_t *count);

// Notes where bodies have walked, and gives the footprints of one team, or with `reveal` of all. Call it after each tick.
CrittersStatus critters_footprints(struct CrittersMinds *minds,
                                   uint8_t team,
                                   bool reveal,
                                   const struct CrittersShape **first,
                                   uint32_t *count);

// Gives a body a status for some seconds, or if those are infinite until it is removed. `by` may be `CRITTERS_NOBODY`.
CrittersStatus critters_apply_status(struct CrittersMinds *minds,
                                     uint64_t id,
                                     const char *name,
                                     float seconds,
                                     uint64_t by);

// Multiplies a body's speed and damage for some seconds, as a `Boost` item does.
CrittersStatus critters_boost(struct CrittersMinds *minds, uint64_t id, float speed, float damage, float seconds);

// Takes a status from a body, and gives whether the body had it.
CrittersStatus critters_remove_status(struct CrittersMinds *minds, uint64_t id, const char *name, bool *result);

// Gives a body's statuses, the oldest first.
CrittersStatus critters_statuses(struct CrittersMinds *minds,
                                 uint64_t id,
                                 const struct CrittersBodyStatus **first,
                                 uint32_t *count);

// Makes a grid from lines of text, where `.` is open, `#` is wall and `~` is water. Its first cell lies at the origin.
CrittersStatus critters_grid_new(const char *rows, struct CrittersTerrain **made);

// Changes one cell of a grid to a `CrittersCell`.
CrittersStatus critters_grid_set_cell(struct CrittersTerrain *terrain, uint32_t x, uint32_t z, uint32_t cell);

// Bakes a navmesh for every species of the minds, from three corners for each triangle. They are wound as
// `critters_set_axes` says.
CrittersStatus critters_navmesh_new(const struct CrittersMinds *minds,
                                    const struct CrittersVec3 *corners,
                                    uint32_t triangle_count,
                                    struct CrittersTerrain **made);

// Replaces the links of a terrain.
CrittersStatus critters_terrain_set_links(struct CrittersTerrain *terrain,
                                          const struct CrittersLink *links,
                                          uint32_t count);

// Frees a terrain. A null pointer is ignored.
void critters_terrain_free(struct CrittersTerrain *terrain);

// Says that the next tick gets another terrain than the last, so that creatures check their routes.
CrittersStatus critters_report_new_terrain(struct CrittersMinds *minds);

// Gives the share of the latest bake that is done, from 0 to 1. Any thread may ask while another bakes.
CrittersStatus critters_baking_progress(float *result);

// Adds a link that takes some bodies at once in a fixed time, such as a lift. A `capacity` or `seconds` of 0 means the usual.
CrittersStatus critters_terrain_add_link(struct CrittersTerrain *terrain,
                                         struct CrittersLink link,
                                         uint32_t capacity,
                                         float seconds);

// Copies a terrain, which is cheap enough for rollback.
CrittersStatus critters_terrain_clone(const struct CrittersTerrain *terrain, struct CrittersTerrain **result);

// Saves a grid or a baked navmesh with all its changes, and gives the bytes.
CrittersStatus critters_terrain_save(struct CrittersTerrain *terrain, const uint8_t **first, uint32_t *count);

// Makes a terrain from a save.
CrittersStatus critters_terrain_load(const uint8_t *bytes, uint32_t count, struct CrittersTerrain **result);

// Sets how many threads share a tick or a bake, up to 256, and waits for the old ones to end. With 0 there are none until they are
// next needed, when there is one for each core: call that before unloading the library. It does nothing without the `threads` feature.
CrittersStatus critters_set_threads(uint32_t count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
