/* Refused: declare the property as `by lazy { ... }` */
package refused_lazy

fun compute() = 4

class World {
  val power by lazy(::compute)

  fun play() = power.toString()

  companion object {
    @JvmStatic fun make() = World()
  }
}
