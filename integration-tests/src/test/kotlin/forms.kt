package forms

sealed class State {
  object Idle : State()

  data class Busy(val ticks: Int) : State()
}

object Counter {
  var runs = 0
}

class Nullness(val name: String, val nick: String?) {
  private val rows: MutableMap<String, List<Int?>> = mutableMapOf()
  var marks: Array<String> = arrayOf("a")
  var maybe: List<String>? = null
  lateinit var late: String
}

class Box<T>(val item: T)

class Lazies {
  var base = 1
  val forced by lazy { ++Counter.runs * 0 + base }
  val waiting by lazy { ++Counter.runs * 0 + base }
  val unsafe by lazy(LazyThreadSafetyMode.NONE) { listOf(1, 2).map { it + base } }
  val published by lazy(LazyThreadSafetyMode.PUBLICATION) { "no capture" }
  val nothing: String? by lazy { if (base == 1) null else "late" }
}

/** The lambda holds a parameter that no field has. */
class Captor(bonus: Int) {
  val power by lazy { bonus + 1 }
}

class World {
  var loot: List<String> = emptyList()
  var one = listOf("a")
  var two = listOf("a", "b")
  var state: State = State.Idle
  val history = mutableListOf(State.Busy(2), State.Idle)
  val nullness = Nullness("Ann", null)
  val box = Box<String?>(null)
  val triple = Triple(1, "b", State.Busy(3))
  val lazies = Lazies()
  var captor: Captor? = null

  fun play(): String {
    val before = Counter.runs
    lazies.base = 9
    return listOf(
        loot === emptyList<String>(), one, two, one.javaClass, two.javaClass, state === State.Idle,
        history[1] === State.Idle, box.item, triple, lazies.forced, lazies.waiting, lazies.unsafe,
        lazies.published, lazies.nothing, captor?.power, Counter.runs - before,
      )
      .toString()
  }

  companion object {
    @JvmStatic
    fun make() =
      World().apply {
        check(lazies.forced == 1 && lazies.nothing == null)
        lazies.base = 5
        captor = Captor(4)
      }
  }
}
