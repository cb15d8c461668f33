import { api } from "./client.js";
import { useQuery } from "./context.js";
import { showObject, useRemembered } from "./navigation.js";
import { NameText, number, Pager, Waiting } from "./widgets.js";

const PAGE = 50;

export function SearchView({ query }: { query: string }) {
  const [start, setStart] = useRemembered("start", 0);
  const { data, error } = useQuery(() => api.search(query, start, PAGE), [query, start]);
  return (
    <div class="page">
      <header class="page-head">
        <div>
          <div class="crumbs">Search</div>
          <h1>
            <bdi>“{query}”</bdi>
            {data && (
              <span class="count" role="status">
                {number(data.total)} {data.total === 1 ? "match" : "matches"}
              </span>
            )}
          </h1>
        </div>
        {data && <Pager start={start} size={PAGE} total={data.kept} onStart={setStart} />}
      </header>
      <section class="card" aria-label="Matches">
        {!data && <Waiting error={error} />}
        {data?.total === 0 && (
          <p class="empty">No text contains this, and no number or key equals it.</p>
        )}
        {data?.hits.map(({ name, place, where, text }) => (
          <button
            key={`${place.id} ${place.path}`}
            type="button"
            class="item hit"
            onClick={() => showObject(place.id, place.path)}
          >
            <NameText name={name} />
            <code class="via">{where}</code>
            <Marked text={text} part={query} />
          </button>
        ))}
      </section>
    </div>
  );
}

function Marked({ text, part }: { text: string; part: string }) {
  const found = new RegExp(part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "iu").exec(text);
  return (
    <bdi class="snippet">
      {text.slice(0, found?.index)}
      {found && <mark>{found[0]}</mark>}
      {found && text.slice(found.index + found[0].length)}
    </bdi>
  );
}
