---@meta
-- Sandtable's Lua API, for editors that use the Lua language server. This file is never run.

--- A unit, or its id.
---@alias UnitLike Unit|string
--- A place or a unit that stands on it, or the name of either.
---@alias PlaceLike Place|Unit|string
--- A side, or its id.
---@alias SideLike Side|string
--- An order, or its text as one would type it.
---@alias OrderLike Order|string
--- What a stat, a variable or an answer can hold.
---@alias Value boolean|number|string|Unit|Place|(boolean|number|string|Unit|Place)[]
--- Conditions on stats and variables: a value, a list of values, true, false, or { min = ..., max = ... }.
---@alias Filter table<string, any>
---@alias Heading "north"|"north-east"|"east"|"south-east"|"south"|"south-west"|"west"|"north-west"
---@alias Arc "front"|"flank"|"rear"
---@alias Measure "zones"|"squares"
---@alias Status "board"|"reserve"|"eliminated"
---@alias Pick "friend"|"friends"|"enemy"|"enemies"|"place"|"word"
---@alias Stage "base"|"add"|"scale"|"limit"|"final"
---@alias EventStage "early"|"normal"|"late"
---@alias Scope "unit"|"side"|"zone"|"game"
---@alias Reset "never"|"own_turn"|"any_turn"|"round"|"phase"
---@alias VarType "any"|"boolean"|"integer"|"string"|"unit"|"place"|"list"
---@alias EngineValue "cost"|"pool"|"points"|"damage"
---@alias EngineEvent
---| "setup" # Once, before the first go.
---| "turn_start" # A side's go starts.
---| "turn_end" # A side's go ends.
---| "phase_start" # A phase starts.
---| "phase_end" # A phase ends.
---| "surprised" # Something hidden has stopped an order, or cut it short.
---| "before_action" # An order is paid for, and not yet carried out.
---| "after_action" # An order has been carried out.
---| "moved" # A unit has moved, or come onto the board.
---| "damaged" # A unit has lost hp.
---| "eliminated" # A unit has left the game.
---| "spawned" # A unit has been added.
---| "rearranged" # Units have moved, come or gone between orders.
---| "time_up" # The last go of the last turn has ended.
---| "game_over" # The game has ended.

--- This mod's settings, by name.
---@type table<string, any>
settings = {}

--- Registers rules while the mod loads.
---@class Rules
---@field facings Heading[] The same as game.facings.
---@field data table<string, table<string, any>> The [data.TABLE.ROW] tables of every mod.
rules = {}

---@class VarSpec
---@field on Scope What it belongs to.
---@field default? Value Its first value.
---@field reset? Reset When it returns to that value.
---@field type? VarType What it holds, if the default does not say.
---@field choices? Value[] The only values that it takes.
---@field secret? boolean Only its own side sees it.
---@field shown? boolean Mark the units for which it is set.
---@field help? string One line for players.
---@field override? boolean Change an earlier mod's variable, in the keys that are given.

--- Declares a variable, which is saved and undone with the game.
---@param name string
---@param spec VarSpec
function rules.var(name, spec) end

---@class StatSpec
---@field where? Filter Only these units have it.
---@field shown? boolean Mark the units for which it is set.
---@field help? string One line for players.

--- Declares a stat that a function works out.
---@param name string
---@param fn fun(game: Game, unit: Unit): any
---@param spec? StatSpec
function rules.stat(name, fn, spec) end

---@class ActionSpec
---@field resolve fun(game: Game, order: Order) Carries the order out.
---@field args? ArgSpec[] Its arguments, in the order in which they are typed.
---@field cost? number|string|{ terrain: string }|(fun(game: Game, order: Order): number) Points: a number, a stat, a terrain field or a function.
---@field phases? string|string[] The only phases in which it may be ordered.
---@field secret? boolean Other sides learn only that an order was given.
---@field tags? string|string[] Words that hooks can bind to, as "tag:attack".
---@field help? string One line for players.

---@class ArgSpec
---@field name string Hooks read it as order.NAME.
---@field pick Pick What kind of thing it names.
---@field optional? boolean It may be left out.
---@field listed? boolean Listed orders have an optional argument both ways.
---@field refusal? string|(fun(game: Game, order: Order, value: any): string?) The reason given when `where` or `candidates` rules something out.
---@field candidates? fun(game: Game, order: Order): any[] What may follow the arguments before it.
---@field where? Filter Which units.
---@field min? number The shortest list.
---@field max? number The longest list.
---@field groups? fun(game: Game, side_or_order: any): Unit[][] The lists worth listing: of friends for a side, of enemies for the order so far.
---@field range? number|string The greatest distance from each actor: a number or a stat.
---@field min_range? number|string The least distance from each actor: a number or a stat.
---@field measure? Measure|string How range is counted, or a stat that says so.
---@field sight? string A rules.sight that must be clear from each actor.
---@field reach? string A rules.movement by which the actors must get there.
---@field only? "zone"|"square" The only kind of place that it takes.
---@field by_road? boolean The same as `room`, for actors who come by road wherever the zone has one.
---@field empty? boolean No unit may stand there.
---@field room? boolean The actors must fit there.
---@field choices? (string|number)[] The words that it takes.
---@field default? string|number The choice when it is left out.

--- Defines an order that a side can give.
---@param verb string
---@param spec ActionSpec
function rules.action(verb, spec) end

---@class PhaseSpec
---@field name string One word in small letters.
---@field side? "own"|"enemy" Who gives its orders: the side whose go it is, or each of the others.
---@field verbs? string|string[] Actions of other phases that may be ordered in it too.
---@field help? string One line for players.

---@class PhasePlace
---@field before? string The phase that the new ones come before.
---@field after? string The phase that the new ones follow.

--- Parts every go into phases, or adds to those that there are.
---@param phases (string|PhaseSpec)[]
---@param place? PhasePlace
function rules.phases(phases, place) end

--- Says who goes next: one side, a list for the rest of the turn, or nothing to end the turn.
---@param fn fun(game: Game, gone: string[]): SideLike|SideLike[]|false|nil
---@param options? { help: string }
function rules.turn_order(fn, options) end

---@class MovementSpec
---@field allowance number|string What each mover may spend: a number or a stat.
---@field step? string The terrain field that says what entering a zone costs.
---@field road_step? number What a step along a road costs.
---@field always_one? boolean One step is possible whatever it costs.
---@field squeeze? boolean A diagonal step may pass between two closed zones.
---@field blocked_by? Filter The enemies whose zones cannot be entered.
---@field halts? HaltSpec[] Where a move must stop.
---@field help? string A sentence for players.

---@class HaltSpec
---@field mover? Filter Who must stop.
---@field enemy? Filter Which enemies stop them.
---@field within? number How many zones from that enemy.
---@field arc? Arc Only in this arc of that enemy.
---@field sight? string Only where this rules.sight is clear from that enemy.

--- Defines a way of crossing the map.
---@param name string
---@param spec MovementSpec
function rules.movement(name, spec) end

---@class SightSpec
---@field edges? string The field of the edges that block.
---@field open_by_road? boolean Those edges do not block where a road crosses them.
---@field along? "both"|"either" Which of two places must block a line that runs between them.
---@field terrain? string The terrain field that blocks.
---@field units? Filter The units that block.
---@field help? string A sentence for players.

--- Defines what blocks a line.
---@param name string
---@param spec SightSpec
function rules.sight(name, spec) end

---@class RuleOptions
---@field help? string A sentence for players, which `help rules` shows.

---@class BagOptions: RuleOptions
---@field refill? "all"|"discards" What goes back in. With "discards" it is a deck.

--- Defines a die whose faces are words or numbers, to be rolled by its name.
---@param name string
---@param faces (string|number)[]
---@param options? RuleOptions
function rules.die(name, faces, options) end

--- One line of a side's score: return its points, or nothing.
---@param label string
---@param fn fun(game: Game, side: string): number?
---@param options? RuleOptions
function rules.score(label, fn, options) end

--- A figure of a side that has a limit: return both, or nothing.
---@param label string
---@param fn fun(game: Game, side: string): number?, number?
---@param options? RuleOptions
function rules.gauge(label, fn, options) end

---@alias Visibility "hidden"|"outline"|"seen"

--- Says how much of an enemy's unit a side can see. The most concealing answer wins.
---@param label string
---@param fn fun(game: Game, unit: Unit, side: string): Visibility?
---@param options? { where?: Filter, help?: string }
function rules.visibility(label, fn, options) end

--- Defines a cup or a deck, as item = count, or as rows of data that each have a count.
---@param name string
---@param contents table<string, any>
---@param options? BagOptions
function rules.bag(name, contents, options) end

---@class HelpOptions
---@field under? string The word whose help lists this one, such as the question that offers it.

--- Explains a word, or several for one thing, to a player who types `help WORD`.
---@param word string|string[]
---@param text string
---@param options? HelpOptions
function rules.help(word, text, options) end

--- Adds a few words to a unit's line in `units`. The function returns them, or nothing.
---@param fn fun(game: Game, unit: Unit): string|false|nil
function rules.remark(fn) end

--- Declares a table for players, which `help` shows and `sandtable print` prints. Its first row is the headings.
---@param name string
---@param rows (string|number)[][]
---@param options? RuleOptions
function rules.chart(name, rows, options) end

--- Gives `sandtable print` the text of each card or chit in the bag of that name, or else of a set that each side holds.
---@param name string
---@param texts table<string, string>
---@param options? RuleOptions
function rules.cards(name, texts, options) end

--- Tells `sandtable print` the first turn in which a reserve can come on, and where. The last mod that answers counts.
---@param fn fun(game: Game, unit: Unit): integer|false|nil, PlaceLike?
function rules.arrival(fn) end

--- Defines an opponent, which returns one order each time that it is asked.
---@param name string
---@param fn fun(game: Game, orders: Order[], memory: table): OrderLike?
function rules.ai(name, fn) end

---@class TacticSpec
---@field verb? string The order that it teaches. Give this or `question`.
---@field question? string The name of the question that it answers.
---@field worth? fun(game: Game, order: Order, staff: Staff): number? What a legal order, or an answer, is worth. Give this or `propose`.
---@field propose? fun(game: Game, staff: Staff) Calls `staff:offer` for the orders worth a thought, so that none need be listed.
---@field when? "weighed"|"first"|"last" Against the opponent's own orders (the default), before them, or when it has none left.
---@field together? Filter Units that this order lets attack as one, and that are best brought up together.
---@field stays? Filter Units that cannot move.
---@field protects? Filter Units that are safe `from` some enemies.
---@field from? Filter Those enemies.

---@class Tactic: TacticSpec
---@field label string
---@field mod string

--- What `doctrine` gives a tactic. Worth is counted in hp of ordinary infantry.
---@class Staff
---@field game Game
---@field side string The side that is choosing.
---@field best number An order must be worth more than this.
---@field order Order|false The best order so far.
---@field offer fun(self: Staff, worth: number, verb: string, args: table): boolean Takes the order, if it is legal and the best so far.
---@field caution number How much a loss of its own weighs: 1.5 when timid, 0.5 when reckless.
---@field attacking fun(self: Staff): boolean Whether the side means to attack.
---@field post fun(self: Staff, unit: Unit): Place? Where the scenario has told it to keep a unit.
---@field offer_attacks fun(self: Staff, units: Unit[]) Offers the ordinary attacks that these units can make from where they stand.
---@field harm fun(self: Staff, target: Unit, damage: number, hp?: number): number What it is worth to deal that damage.
---@field danger fun(self: Staff, unit: Unit, place?: Place): number What a unit stands to lose there in the enemy's next go.
---@field targets fun(self: Staff, unit: Unit): Unit[] The enemies that a unit seems able to attack from where it stands.
---@field attack fun(self: Staff, units: Unit|Unit[], target: Unit, changes?: table): number What the ruleset's own attack would be worth.

--- Teaches `doctrine` when to give an order, or how to answer a question. It changes no rule.
---@param label string
---@param spec TacticSpec
function rules.tactic(label, spec) end

--- Tells `sandtable check` of a scenario's mistakes. `fn` reads the game as it starts, and calls `warn` for each.
---@param label string
---@param fn fun(game: Game, warn: fun(text: string, unit: Unit?))
function rules.check(label, fn) end

---@class HookOptions: RuleOptions
---@field where? Filter Only for these units, or for orders with such an actor.
---@field phases? string|string[] Only in these phases.

---@class WaiveOptions: HookOptions
---@field verbs? string|string[] Only for these verbs or "tag:NAME".

---@class ModifyOptions: WaiveOptions
---@field stage? Stage When it applies among the modifiers of that value.

---@class EventOptions: WaiveOptions
---@field stage? EventStage When it runs among the handlers of that event.

--- Vetoes orders: return false and a reason, or nothing.
---@param verb string|string[] A verb, "tag:NAME" or "*".
---@param label string
---@param fn fun(game: Game, order: Order): boolean?, string?
---@param options? HookOptions
function rules.allow(verb, label, fn, options) end

--- Lifts a veto when the function returns true.
---@param veto string|string[] Its name, "mod/label".
---@param label string
---@param fn fun(game: Game, order: Order): any
---@param options? WaiveOptions
function rules.waive(veto, label, fn, options) end

--- Changes a stat or a value: return it, changed or not.
---@param name EngineValue|string|string[]
---@param label string
---@param fn fun(game: Game, subject: Unit|Order|any, value: any, context: Event|any): any
---@param options? ModifyOptions
function rules.modify(name, label, fn, options) end

--- Reacts to an event.
---@param event EngineEvent|string|string[]
---@param label string
---@param fn fun(game: Game, event: Event|any)
---@param options? EventOptions
function rules.on(event, label, fn, options) end

--- Wraps an action's resolve, which original() runs.
---@param verb string|string[] A verb, "tag:NAME" or "*".
---@param label string
---@param fn fun(game: Game, order: Order, original: fun())
---@param options? HookOptions
function rules.replace(verb, label, fn, options) end

--- Drops every hook of that name, or an action.
---@param name string "mod/label" or "verb:NAME"
---@param options? RuleOptions
function rules.disable(name, options) end

--- Whether a mod is part of this game.
---@param mod string
---@return boolean
function rules.loaded(mod) end

---@class Game
---@field name string The scenario's title.
---@field year integer The scenario's year, or nil.
---@field width integer Zones from west to east.
---@field height integer Zones from north to south.
---@field facings Heading[] The ways that a unit can face on this map, clockwise from the north.
---@field data table<string, table<string, any>> The [data.TABLE.ROW] tables of every mod.
---@field turn integer The turn, from 1.
---@field turns integer The turn limit.
---@field go integer The number of the go within its turn, from 1.
---@field phase string? The present phase, if the rules have any.
---@field side string The id of the side whose go or phase it is.
---@field phasing string The id of the side whose go it is, even in a phase of its enemy's.
---@field to_act string The id of the side that must give the next order or answer.
---@field viewer string? For an opponent in a game with secrets, the id of the side whose knowledge this is.
---@field marks { id: string, side: string, at: Place, turn: integer }[] Where that side last saw the enemies that it has lost.
---@field points integer What game.side has left, in all its pools.
---@field sides Side[]|table<string, Side> The sides, by number and by id.
---@field objectives Objective[] The objectives.
---@field actions { verb: string, mod: string, tags: table }[] The actions that mods define.
---@field tactics Tactic[]|table<string, any[]> What `rules.tactic` has been given; also by `when`, and by some of their keys.
---@field stats table The names of the units' stats and variables: a list that also answers by name.
---@field question Question The open question, or nil.
---@field over boolean Whether the game has ended.
---@field winner string? The winner's id.
---@field reason string? Why the game ended.
---@field vars table<string, any> The game's variables.
local Game = {}

--- A Filter, with these keys besides.
---@class Search
---@field side? SideLike Only this side's units.
---@field enemy_of? SideLike Only the other sides' units.
---@field at? PlaceLike Only the units on this square or in this zone.
---@field near? PlaceLike Only the units near this place.
---@field within? number How near; 1 if left out.
---@field measure? Measure|string How that is counted.
---@field tag? string|string[] Only the units with one of these tags.
---@field status? Status|Status[]|"any" Which units; those on the board if left out.
---@field [string] any

--- The unit with that id, or nil.
---@param id UnitLike
---@return Unit
function Game:unit(id) end

--- The units that a search finds, in the scenario's order.
---@param search? Search
---@return Unit[]
function Game:units(search) end

--- How many units a search finds.
---@param search? Search
---@return integer
function Game:count(search) end

--- The total of a stat over the units that a search finds.
---@param stat string
---@param search? Search
---@return integer
function Game:sum(stat, search) end

--- The total hp of the units that a search finds, each times the weight for its distance from a place.
---@param place PlaceLike
---@param weights number[] For 0 zones, 1 zone, and so on. Units further off count nothing.
---@param search? Search
---@return number
function Game:influence(place, weights, search) end

--- One way in which a unit can hurt an enemy, as an opponent reckons it.
---@class Blow
---@field name? string What the engine calls it in its answers.
---@field by? Filter Who can deal it.
---@field against? Filter Who can suffer it.
---@field damage? number|string A number, or a stat of the striker. The default is 1.
---@field weight? number Multiplies its worth, and its threat. The default is 1.
---@field bonus? number Is added to its worth.
---@field within integer The greatest distance that is looked at.
---@field min_range? integer The least distance.
---@field range? string A stat of the striker that bounds the distance too.
---@field beyond? integer Is added to that stat.
---@field measure? Measure
---@field sight? string A `rules.sight` that must be clear.
---@field cover? string|string[] Fields of terrain that keep a target safe from it.
---@field arc? "front"|"flank"|"rear" The target's, from which it must come.
---@field run? boolean The striker crosses open ground to its target, in a straight line of zones or by road.

---@alias TargetWorth fun(target: Unit): number?, number?

--- The blows that units could deal from where they stand, best first. Each call of the result gives the next, if it beats `least`.
---@param units Unit|Unit[]
---@param blows Blow[]
---@param worth? TargetWorth What each hp of a target is worth, and its last besides; or nothing, to leave it alone.
---@return fun(least?: number): Unit, Unit, string, number
function Game:strikes(units, blows, worth) end

--- The damage that a unit's enemies could do to it at a place, each with its heaviest blow.
---@param unit Unit
---@param place PlaceLike
---@param blows Blow[]
---@param except? Unit|Filter|false Enemies to leave out.
---@return number
function Game:threat(unit, place, blows, except) end

--- The hp of a side and of its enemies around a place, each unit's times the weight for its distance; then the distance of
--- the nearest of each, or nil. Units that take no room do not count.
---@param place PlaceLike
---@param side string
---@param weights number[] For 0 zones, 1 zone, and so on. Units further off are not seen.
---@return number own, number enemy, integer? nearest_own, integer? nearest_enemy
function Game:forces(place, side, weights) end

--- What makes one place better than another. A key that is `false` is left out.
---@class Wants
---@field goal? PlaceLike|false Where to make for, by the cheapest way.
---@field pull? number The worth of each step of that way. The default is 1.
---@field stand_off? integer So many steps from the goal is near enough.
---@field prizes? table<Place, number>|false The worth of ending in each of these zones.
---@field ground? table<string, number>|false The worth of each field of terrain.
---@field company? number The worth of each of two friends in or next to the zone.
---@field threats? Blow[]|false What the enemy can do.
---@field stake? number What is lost under an overwhelming threat. The default is 1.
---@field keep_off? integer|false Rules out the places within so many zones of an enemy.
---@field blows? Blow[]|false Rules out the places from which none of these could be dealt, and adds the worth of the best.
---@field worth? TargetWorth|false As for `game:strikes`.
---@field least? number Gives nothing that gains no more than this.
---@field rank? integer 2 gives the second best zone, and so on.

--- The best square that units can move to, and what it gains on staying; with `blows`, the target and the blow's name too.
---@param units Unit|Unit[]
---@param movement string
---@param wants Wants
---@return Place?, number, Unit, string
function Game:best_place(units, movement, wants) end

--- The nearest unit that a search finds, and its distance; or nil.
---@param from PlaceLike
---@param search? Search
---@return Unit?, integer
function Game:nearest(from, search) end

--- The place with that name.
---@param place PlaceLike
---@return Place
function Game:place(place) end

--- The zone that a place is in; or the zone in that column and row, which is nil off the map.
---@param place PlaceLike|number
---@param row? number
---@return Place
function Game:zone(place, row) end

--- Every zone, in reading order.
---@return Place[]
function Game:zones() end

--- The steps between two places. A diagonal counts 1.
---@param from PlaceLike
---@param to PlaceLike
---@param measure? Measure|string
---@return integer
function Game:distance(from, to, measure) end

--- The heading that best points from one place to another.
---@param from PlaceLike
---@param to PlaceLike
---@return Heading
function Game:direction(from, to) end

--- Where a place lies for a unit, or for someone with the given facing.
---@param from PlaceLike
---@param to PlaceLike
---@param facing? Heading|string
---@return Arc
function Game:arc(from, to, facing) end

--- The places on the line between two others.
---@param from PlaceLike
---@param to PlaceLike
---@return Place[]
function Game:between(from, to) end

--- The first unit or place that blocks the line, or nil.
---@param from PlaceLike
---@param to PlaceLike
---@param sight string
---@return Unit|Place|nil
---@return Terrain? edge If an edge blocks it, which lies before that place.
function Game:blocker(from, to, sight) end

--- The zones that the units can move to together.
---@param units UnitLike|UnitLike[]
---@param movement string
---@return Place[]
function Game:reach(units, movement) end

--- What getting there costs, and whether it can end by road; or nil.
---@param units UnitLike|UnitLike[]
---@param to PlaceLike
---@param movement string
---@param allowance? number In place of the units' own.
---@return integer?, boolean
function Game:steps(units, to, movement, allowance) end

--- What the ground asks for one step between neighbouring zones, 0 within a zone, or nil if it forbids the step.
---@param unit UnitLike
---@param from PlaceLike
---@param to PlaceLike
---@param movement string
---@return integer?
function Game:step_cost(unit, from, to, movement) end

--- The zones in reach that bring units nearer a goal, nearest first; the way left from each; and the way left now.
---@param units UnitLike|UnitLike[]
---@param goal PlaceLike
---@param movement string
---@return Place[], integer[], integer?
function Game:approach(units, goal, movement) end

--- The zones entered on a cheapest way there, or nil.
---@param units UnitLike|UnitLike[]
---@param to PlaceLike
---@param movement string
---@param allowance? number In place of the units' own.
---@return Place[]?
function Game:path(units, to, movement, allowance) end

---@class ArrangeOptions
---@field by_road? boolean They come by road.
---@field wishes? table<integer, PlaceLike|PlaceLike[]> For each unit, the squares that it may take, best first.

--- A square in that zone for each unit, or nil if they do not fit. It moves nothing.
---@param units UnitLike|UnitLike[]
---@param place PlaceLike
---@param options? ArrangeOptions
---@return Place[]?
function Game:arrange(units, place, options) end

--- What a side has left in one pool.
---@param side SideLike
---@param pool? string
---@return integer
function Game:points_in(side, pool) end

--- Offers a value to rules.modify, and gives the result.
---@param name string
---@param subject any
---@param base any
---@param context? any
---@return any
function Game:value(name, subject, base, context) end

--- A side's whole score, or one line of it.
---@param side SideLike
---@param label? string
---@return integer
function Game:score(side, label) end

--- A gauge's value and its limit; or nil if it is disabled, or the side has none.
---@param side SideLike
---@param label string
---@return integer?, integer
function Game:gauge(side, label) end

--- A side's score, with its lines, and its gauges.
---@param side SideLike
---@return { score: integer, lines: { label: string, points: integer }[], gauges: { label: string, value: integer, limit: integer }[] }
function Game:standing(side) end

---@class Blame
---@field by? UnitLike Who did it.
---@field cause? string A word for handlers and the log.

--- Takes hp from a unit, and eliminates it at 0. It gives the hp lost.
---@param unit UnitLike
---@param amount number
---@param blame? Blame
---@return integer
function Game:damage(unit, amount, blame) end

--- Puts a unit on a square, or on a free square of a zone.
---@param unit UnitLike
---@param to PlaceLike
---@param blame? Blame
function Game:move(unit, to, blame) end

--- Moves units at once, so that they may swap squares.
---@param moves PlaceLike[][] A list of { unit, place } pairs.
---@param blame? Blame
function Game:move_all(moves, blame) end

--- Any other key sets a stat or variable.
---@class SpawnSpec
---@field side SideLike Its side.
---@field type string Its unit type.
---@field at? PlaceLike Where it appears; in reserve if left out.
---@field id? string Made from its type if left out.
---@field name? string The name that players see.
---@field tags? string|string[] Tags besides those of its type.
---@field [string] any

--- Adds a unit.
---@param spec SpawnSpec
---@return Unit
function Game:spawn(spec) end

--- Eliminates a unit.
---@param unit UnitLike
---@param blame? Blame
function Game:remove(unit, blame) end

--- Takes a unit off the board, into reserve.
---@param unit UnitLike
function Game:withdraw(unit) end

--- Flips a counter: the unit takes the stats in which the new type differs from the old.
---@param unit UnitLike
---@param type string
function Game:change_type(unit, type) end

--- Changes a square, or a zone with all its squares.
---@param place PlaceLike
---@param terrain Terrain|string
function Game:set_terrain(place, terrain) end

--- Builds or, with false, cuts the road between two neighbouring zones.
---@param from PlaceLike
---@param to PlaceLike
---@param open? boolean
function Game:set_road(from, to, open) end

--- Changes what lies between two zones that share a side. Without an edge it leaves nothing.
---@param from PlaceLike
---@param to PlaceLike
---@param edge? Terrain|string
function Game:set_edge(from, to, edge) end

--- Takes points from a side, which must have them.
---@param side SideLike
---@param points number
---@param pool? string
function Game:spend(side, points, pool) end

--- Gives a side points, until its go ends.
---@param side SideLike
---@param points number
---@param pool? string
function Game:grant(side, points, pool) end

--- Passes the go, once the order is done.
function Game:end_turn() end

--- Goes on to the next phase, once the order is done.
function Game:end_phase() end

--- Ends the game. No winner is a draw.
---@param winner SideLike?
---@param reason string
---@param options? { scores: table<string, number>? }
function Game:finish(winner, reason, options) end

--- Put a side out of the game. The last side left wins, for this reason; if all fall in one order, it is a draw.
---@param side SideLike
---@param reason string
---@param options? { scores: table<string, number>? }
function Game:defeat(side, reason, options) end

--- At `game_over`, gives the game to a side, or with nil to nobody, whoever won the battle. Both results are shown.
---@param winner SideLike?
---@param reason string
---@param options? { scores: table<string, number>? }
function Game:award(winner, reason, options) end

--- Tells the players. Each %s takes the next value.
---@param text any
---@param ... any
function Game:log(text, ...) end

--- Tells one side alone.
---@param side SideLike
---@param text any
---@param ... any
function Game:tell(side, text, ...) end

--- How much of a unit a side can see.
---@param unit UnitLike
---@param side SideLike
---@return Visibility
function Game:visibility(unit, side) end

--- Runs the handlers of a mod's own event, which get the table as it is.
---@param event string
---@param data? table
function Game:emit(event, data) end

--- Throws a die of so many faces, or a rules.die by its name.
---@param faces number
---@param label? string
---@param options? { to: SideLike } The only side that sees it.
---@return integer
---@overload fun(self: Game, die: string, label?: string, options?: { to: SideLike }): any
function Game:roll(faces, label, options) end

--- Takes an item out of a bag. It is nil if all of a deck is in hands.
---@param bag string
---@param options? { to: SideLike } The only side that sees it.
---@return string
function Game:draw(bag, options) end

--- Puts a card that was drawn on a deck's discards.
---@param bag string
---@param item string
function Game:discard(bag, item) end

--- How many items, or how many of one, are still to be drawn; and how many are discarded.
---@param bag string
---@param item? string
---@return integer, integer
function Game:left(bag, item) end

--- Names a result, for the log and for odds to group by.
---@param text string
function Game:outcome(text) end

--- Puts everything back in a bag, or the discards back in a deck.
---@param bag string
function Game:refill(bag) end

--- Asks a side, and gives the option that it chose.
---@param side SideLike
---@param name string
---@param options any[]
---@param prompt? string
---@param secrecy? { secret: boolean } Only that side sees the answer, and it is asked even with one option.
---@return any
function Game:choose(side, name, options, prompt, secrecy) end

---@class Choice
---@field name string It differs from the side's others.
---@field options any[] What the side may answer.
---@field prompt? string This choice in words.

--- Asks several sides, face down, and gives their answers by side id. Given lists of choices, each side's are by name.
---@param name string
---@param options table<string, any[]|Choice[]>
---@param prompt? string
---@return table<string, any>
function Game:choose_together(name, options, prompt) end

--- Whether game:perform would work, and if not, why.
---@param verb string
---@param args? table<string, any>
---@return boolean, string?
function Game:allowed(verb, args) end

--- Carries out another action at no cost, with all its hooks, unless it is refused.
---@param verb string
---@param args? table<string, any>
---@return boolean, string?
function Game:perform(verb, args) end

--- That order if it may be given now, or nil. After "answer" comes the option.
---@param verb string|Order A verb, or an order that was found on a copy.
---@param args? any
---@return Order?
function Game:order(verb, args) end

---@class OrderQuery
---@field verb? string Only this verb's orders.
---@field unit? UnitLike Only this unit's orders.
---@field in_place? boolean Leave out `end`, and the orders that name a place.

--- The legal orders, in their plain forms.
---@param query? OrderQuery
---@return Order[]
function Game:orders(query) end

--- For opponents: a copy of the game after that order, on imagined dice; or nil and why it is refused.
---@param order OrderLike
---@param luck? number The same number gives the same dice.
---@return Game?, string?
function Game:try(order, luck) end

--- For opponents: a copy of the game after a function has changed it, as a referee would; or nil while a question is open.
---@param change fun(game: Game)
---@param luck? number The same number gives the same dice.
---@return Game?, string?
function Game:suppose(change, luck) end

--- For opponents: a new game of this scenario, just set up, on imagined dice.
---@param luck? number The same number gives the same dice.
---@return Game
function Game:opening(luck) end

--- For opponents: the function of a loaded opponent, to leave a choice to.
---@param name? string By default, the stock opponent for this ruleset.
---@return fun(game: Game, orders: Order[], memory: table): Order|string
function Game:opponent(name) end

--- For opponents: how much of this choice's budget is left, from 1 down to 0. At 0, give the best order so far.
---@return number
function Game:budget() end

---@class Weights
---@field victory? number A win. A loss is as much below 0.
---@field unit? number A fighter, besides its hp, as it fights on when hurt.
---@field blow? number Each hp of a fighter's best blow, in each of up to four goes to come.
---@field harmless? number A unit that has no blows, besides its hp.
---@field reserve? number The share of its worth that a unit has off the board.
---@field future? number The share that the armies count for in the last go of a battle for objectives. It grows by as much with each go left, up to 1.
---@field gauge? number A gauge at its limit. Short of that, it counts by the cube of its share.
---@field brink? number The same again, but by a power that rises as the goes run out.
---@field threat? number The share that counts of what the side that strikes next would take.
---@field chance? number The same for the side that strikes after it.
---@field exposure? number Each unit in reach adds this share of what it could lose, whether or not the best attacks fall on it.
---@field isolation? number Blows at a unit with no friend within two zones count for this share more.
---@field doom? number The share of its force and its blows that a unit is denied if the next go would kill it.
---@field vital? number A vital unit that the next go would take.
---@field quarry? number One that the go after it would.
---@field margin? number The least share of those for a harmless vital unit that stands alone, within a zone of an enemy's threats.
---@field nearness? number The zones at which a slow unit bears on an objective with a quarter of its hp.
---@field inertia? number The hp that an objective has of its own, for whoever holds it.
---@field certainty? number How far its holder is taken to keep it when many goes are left. That rises to 1 in the last.
---@field walk_in? number The chance that an empty objective is taken by an enemy who is a move away.
---@field frailty? number How far a type's hp count for less towards an objective, if it suffers more at close quarters.
---@field garrison? number In a shortlist, the share of an objective's worth that the hp of the enemies on it have.
---@field spread? number The share of `swing` within which the score is close, when points count for more.
---@field lure? number Each zone between a unit and the nearest lure, for each hp of its full worth.
---@field company? number Each of up to four fighters beside a harmless unit, who may be their leader.
---@field facing? number Having the nearest enemy ahead and not behind.
---@field aim? number The share that counts of the best blow that a unit is lined up for.

---@class Model
---@field weights? Weights The weights that are to differ from the usual.
---@field arms? table<string, Arm> An arm for each unit type, by name. A type that is left out takes half an hp from a neighbour.
---@field heft? table<string, number> By a unit's id, what its worth and its blows are multiplied by (1). It tells apart counters that have the same hp.
---@field attacks? integer How many attacks a side makes in a go (4).
---@field surcharges? table<string, number> By verb, the points that its questions usually spend. A shortlist adds them to its cost.
---@field stationary? string[] A list of the verbs that name a place but do not go there. They count as attacks on any enemy in it.
---@field objectives? table<string, number>[] For each of `game.objectives` in turn, its points by the id of each side.
---@field scored? boolean `true` if the score already counts the objectives that are held.
---@field errands? Errand[] A list of other places that count, each with a `side`, a unit `type`, `at` and `worth`. Such units are drawn to them.
---@field point? number What a point of the score is worth (1).
---@field swing? number The points that are at stake in the battle. With 0, the default, a point is worth the same whoever leads.
---@field gauges? table<string, number> By label: -1 if a side must keep that gauge from its limit, and 1 if it wants to reach it. Others do not count.

---@class Arm
---@field blows? number[] The hp that it takes without moving, from a target 0, 1, 2... squares from its zone. With none it is harmless, and otherwise a fighter.
---@field threats? number[] The same, if it may move first. The default is its blows.
---@field against? table<string, number> What they are multiplied by, for each type of target.
---@field cover? table<string, number> Likewise, for each terrain that the target stands on.
---@field sides? table<string, number> Likewise, for each side whose unit it is.
---@field styles? Style[] A list of its styles, if one order or one angle does more than another.
---@field straight? boolean `true` if it strikes only along a row, a column or a diagonal of zones.
---@field run? boolean `true` if it also crosses the zones on that line, so that a fighter or closed ground in one stops it.
---@field pace? number The zones of the move that its threats allow for (1). A unit with another allowance threatens so much more or less.

---@class Style
---@field order string A verb with its words, such as `"fire canister"`.
---@field blows number[] The hp that it takes at each distance, as far as the arm's own `blows` go.
---@field arcs? string[] A list of the unit's own arcs in which the target must lie: `front`, `flank` or `rear`. The default is any.
---@field aspect? integer The facings by which the target must be turned away from the unit, on a straight line: 0 if it faces it. The default is any.

---@class Outlook
---@field side? string Whose worth it is. The default is the side to act. All other sides count as one enemy.
---@field next? boolean `true` if that side strikes next, as in its enemy's go.
---@field goes? integer The goes that the side has still to begin. The default is the turns left.
---@field enemy_goes? integer Likewise. The default is one more.
---@field lures? PlaceLike[] A list of places that draw the side's units from any distance.
---@field hunt? boolean `true` if they are enemies. A unit whose styles have `arcs` or an `aspect` is then hardly drawn nearer than a good blow, and so is free to seek the angle.
---@field vital? string[] A list of the ids of the units, of any side, whose loss is defeat.
---@field caution? number What the enemy's threats are multiplied by (1). Below 1, so is the worth of the side's own units.

---@class WeighOptions
---@field samples? integer How often the order is played (6). Each chance is spread evenly, so 6 are exact for one die. An order that needs no luck is played once.
---@field prefer? table<string, any[]> The options that the side whose go it is takes, by each question's name, best first. Any other question gets its first.
---@field luck? integer The same whole number gives the same dice, whatever the order.

---@class Trial
---@field mean number The mean worth after the order.
---@field error number The standard error of that; 0 if the order takes at most one die or draw.
---@field spent number The mean of the points that the side has lost by it.
---@field game Game One of the results, to play on from.
---@field worth number What that one is worth.

---@class ShortlistOptions
---@field most? integer The length of each list (4).
---@field units? UnitLike|UnitLike[] Keeps the orders of a unit, or of any in a list.
---@field target? UnitLike Keeps the attacks and sallies against that enemy.
---@field free? boolean `true` keeps the orders that cost nothing.
---@field paid? boolean `true` keeps those that cost something.
---@field in_place? boolean `true` keeps those that name no place.
---@field fielded? boolean `true` leaves out the orders of reserves.
---@field wild? integer How many orders of any kind are added to `others` by lot (0). It costs a full listing.
---@field luck? integer The same whole number draws the same lots.

---@class Shortlist
---@field attacks Idea[] Orders that name an enemy.
---@field sallies Idea[] Moves that bring an enemy within a blow. Their `gain` counts that blow.
---@field moves Idea[] Moves that gain by themselves.
---@field others Idea[] Orders that it cannot guess at, drawn by lot from each verb in turn.

---@class Errand
---@field side string
---@field type string
---@field at PlaceLike
---@field worth number

---@class Idea
---@field order Order
---@field gain number A guess at what it gains.
---@field cost integer
---@field target Unit? The enemy that it strikes, or comes to bear on.

---@class Evaluator
local Evaluator = {}

--- What a position is worth in hp, and the parts of that.
---@param game Game
---@return number, { armies: number, points: number, gauges: number, threats: number, stance: number, mods: number? }
function Evaluator:worth(game) end

--- Plays an order on copies of a game, and values the results; or gives nil and why it is refused.
---@param game Game
---@param order OrderLike
---@param options? WeighOptions
---@return Trial?, string?
function Evaluator:weigh(game, order, options) end

--- The legal orders that promise most for each point, best first.
---@param game Game
---@param options? ShortlistOptions
---@return Shortlist
function Evaluator:shortlist(game, options) end

--- For opponents: a way to judge the positions that follow from this one.
---@param model Model
---@param outlook? Outlook
---@return Evaluator
function Game:evaluator(model, outlook) end

--- For opponents: what a function finds out from a new game, frozen. It runs once for each topic, and serves every later game.
---@generic T
---@param fn fun(opening: Game, topic: string): T
---@param topic? string
---@return T
function Game:study(fn, topic) end

---@class OddsOptions
---@field answers? any[] Answers to the questions that the order asks.
---@field prefer? table<string, any[]> By a question's name, the options that the side whose go it is takes, best first.
---@field evaluate? fun(after: Game): number Scores a position, for `mean`.
---@field traces? number The most cases that are counted exactly.
---@field samples? number How many are sampled past that.
---@field luck? number The same number gives the same samples.

---@class Odds
---@field exact boolean Whether every case was counted.
---@field traces integer How many were counted or sampled.
---@field outcomes { p: number, damage: table<string, integer>, outcome: string? }[] The hp lost by unit id, likeliest first.
---@field named table<string, number> The whole chance of each name given to game:outcome.
---@field questions Question[] Those that came up, once for each name and side.
---@field mean number The average of `evaluate`, if that was given.

--- For opponents: what an order may do; or nil and why it is refused.
---@param order OrderLike
---@param options? OddsOptions
---@return Odds?, string?
function Game:odds(order, options) end

--- Any other field is a stat or variable, with its modifiers applied.
---@class Unit
---@field id string The word by which orders name it.
---@field name string The name that players see.
---@field side string Its side's id.
---@field type string Its unit type.
---@field at Place Its square, or nil off the board.
---@field zone Place Its zone, or nil off the board.
---@field known Visibility For an opponent, whether its stats are known or guessed.
---@field hp integer What it has left.
---@field max_hp integer Its full strength.
---@field tags string[]|table<string, boolean> Its tags, as a list and by name.
---@field status Status Whether it is in play.
---@field [string] any
local Unit = {}

--- Whether it matches a filter.
---@param filter Filter
---@return boolean
function Unit:is(filter) end

--- A stat without its modifiers.
---@param stat string
---@return any
function Unit:base(stat) end

--- A zone or a square.
---@class Place
---@field name string "C4" or "C4a".
---@field label string? Its name on the map.
---@field objective Objective? The objective in its zone.
---@field x integer Its column from 1: in zones for a zone, in squares for a square.
---@field y integer Its row, likewise.
---@field is_zone boolean Whether it is a whole zone.
---@field is_square boolean Whether a unit can stand on it.
---@field is_empty boolean Whether no unit is there.
---@field zone Place The zone that it is, or is in.
---@field squares Place[] Its squares.
---@field neighbours Place[] The zones around a zone, or the squares around a square.
---@field terrain Terrain Its ground.
---@field units Unit[] The units there.
---@field roads Place[] The zones that a road leads to from its zone.
---@field vars table<string, any> Its zone's variables.
local Place = {}

--- The place so far east and south, or nil off the map.
---@param east number
---@param south number
---@return Place?
function Place:offset(east, south) end

--- The other places within that distance.
---@param radius number
---@return Place[]
function Place:around(radius) end

--- Whether terrain lets the unit stand there.
---@param unit UnitLike
---@param by_road? boolean
---@return boolean
function Place:is_open(unit, by_road) end

--- Whether stacking lets the unit stand there.
---@param unit UnitLike
---@return boolean
function Place:has_room(unit) end

--- Whether a road joins the two zones in one step.
---@param to PlaceLike
---@return boolean
function Place:has_road(to) end

--- What lies between the two zones.
---@param to PlaceLike
---@return Terrain?
function Place:edge(to) end

--- The next place in that direction, or nil off the map.
---@param facing Heading|string
---@return Place?
function Place:ahead(facing) end

--- Any other field is a key of its [terrain.NAME] or [edges.NAME] table.
---@class Terrain
---@field name string Its name.
---@field [string] any

---@class Side
---@field id string The word by which units name it.
---@field name string The name that players see.
---@field baseline Heading Its own edge of the map.
---@field enemy string The id of the side that plays after it.
---@field playing boolean True until it is defeated, or the game ends.
---@field points integer What it has left, in all its pools.
---@field vars table<string, any> Its variables.

---@class Objective
---@field at Place Its place.
---@field name string Its name, or its place's.
---@field points integer What it is worth.
---@field side string? The only side for which it counts.
---@field owner string? The id of the side that holds it. It can be assigned.
---@field first_owner string? The id of the side that held it at the start.

--- Any other field is an argument.
---@class Order
---@field verb string Its verb.
---@field side string The id of the side that gives it.
---@field actors Unit[] The units of its first argument.
---@field destination Place Its first place argument, whatever the name; or nil.
---@field enemy Unit The first enemy that it names; or nil.
---@field enemies Unit[] Every enemy that it names.
---@field cost integer Its cost in points.
---@field by_rule boolean Whether `game:allowed` or `game:perform` made it, and not a player.
---@field lapsed boolean Whether a hook has made it lapse, by moving or eliminating its actor or target.
---@field pool string The pool that pays.
---@field parent Order? The order that asked about or performed it.
---@field tags string[]|table<string, boolean> Its action's tags, as a list and by name.
---@field text string As one would type it.
---@field option any What an answer says.
---@field [string] any

--- A field that does not apply is nil. A mod's own event is whatever table it gave to game:emit.
---@class Event
---@field name string Which event it is.
---@field phase string? The present phase.
---@field unit Unit Who it happened to, or the first actor.
---@field by Unit Who did it.
---@field side string The id of the side that it is about.
---@field from Place Where the unit was.
---@field at Place Where the unit is, or fell.
---@field amount integer The hp lost.
---@field cause string The word given with the change.
---@field order Order The order that is being carried out.
---@field [string] any

---@class Question
---@field side string The id of the side that is asked.
---@field name string The name given to game:choose.
---@field options any[] What it may answer.
---@field prompt string? The question in words.
---@field group string? The name given to game:choose_together, if this is one of several choices.
---@field order Order? The order that asks.
