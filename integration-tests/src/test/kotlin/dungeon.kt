package dungeon

import kotlin.random.Random

@JvmInline value class Gold(val amount: Int)

@JvmInline value class HeroId(val text: String)

data class Cell(val x: Int, val y: Int)

enum class Element { FIRE, ICE, STONE }

sealed interface Order {
  object Rest : Order

  data object Flee : Order

  data class Walk(val to: Cell) : Order

  class Attack(val target: Hero, var blows: Int) : Order
}

sealed class Item(val weight: Int) {
  object Key : Item(0)

  data class Potion(val strength: UInt) : Item(1)

  class Sword(val element: Element, var wear: Double = 0.0) : Item(5)
}

class Hero(val id: HeroId, var at: Cell, private val world: World) {
  var gold = Gold(0)
  var debt: Gold? = null
  var health = 100
  var order: Order = Order.Rest
  var loot: List<String> = emptyList()
  var titles: Set<String> = emptySet()
  var grudges: Map<HeroId, Int> = emptyMap()
  val bag = mutableListOf<Item>()
  val trail = ArrayDeque<Cell>()
  var duel: Pair<Hero, Int>? = null
  lateinit var banner: String

  /** It draws a number, so forcing it early, or twice, changes all that follows. */
  val destiny: Int by lazy { world.dice.nextInt(1000) + health }

  override fun toString() =
    "${id.text} $at ${gold.amount} $debt $health $loot $titles $grudges ${bag.sumOf { it.weight }} " +
      "$trail ${duel?.second} ${if (::banner.isInitialized) banner else "-"}"
}

class World(seed: Int) {
  val dice = Random(seed)
  private val heroes = List(8) { Hero(HeroId("hero$it"), Cell(it, 0), this) }
  private val treasure = hashMapOf<Cell, Gold>()
  private val rooms = listOf("hall", "crypt", "well")
  private val doors = buildList { repeat(3) { add(Cell(it, it) to rooms[it]) } }
  private val prices = mapOf(Element.FIRE to 3, Element.ICE to 5, Element.STONE to 1)
  private val depth = 1..9
  private var turn = 0

  private fun step(log: StringBuilder) {
    turn++
    val hero = heroes.random(dice)
    when (val order = hero.order) {
      Order.Rest -> hero.health++
      Order.Flee -> hero.loot = emptyList()
      is Order.Walk -> walk(hero, order.to)
      is Order.Attack -> fight(hero, order)
    }
    hero.order =
      when (dice.nextInt(5)) {
        0 -> Order.Rest
        1 -> Order.Flee
        2 -> Order.Attack(heroes.random(dice), 2)
        else -> Order.Walk(Cell(depth.random(dice), dice.nextInt(4)))
      }
    if (turn % 37 == 0) log.append(hero.destiny)
    if (turn % 29 == 0) hero.banner = doors.random(dice).second
    log.append(hero).append(hero.bag.count { it === Item.Key }).append(treasure.keys).append('\n')
  }

  private fun walk(hero: Hero, to: Cell) {
    hero.trail.addFirst(hero.at)
    if (hero.trail.size > 3) hero.trail.removeLast()
    hero.at = to
    val found = treasure.remove(to)
    if (found == null) {
      treasure[to] = Gold(dice.nextInt(50))
    } else {
      hero.gold = Gold(hero.gold.amount + found.amount)
      hero.loot = if (hero.loot.isEmpty()) listOf(rooms.random(dice)) else hero.loot + "coin"
      hero.bag += listOf(Item.Key, Item.Potion(3u), Item.Sword(Element.entries.random(dice))).random(dice)
    }
  }

  private fun fight(hero: Hero, order: Order.Attack) {
    val sword = hero.bag.filterIsInstance<Item.Sword>().firstOrNull()
    sword?.let { it.wear += 0.1 }
    order.target.health -= order.blows * (prices[sword?.element] ?: 1)
    order.target.grudges += hero.id to turn
    hero.duel = order.target to turn
    hero.debt = if (hero.debt == null) Gold(turn) else null
    hero.titles = setOf("foe of ${order.target.id.text}")
  }

  fun play() = buildString { repeat(300) { step(this) } }

  companion object {
    @JvmStatic fun make() = World(7).apply { repeat(80) { step(StringBuilder()) } }
  }
}
