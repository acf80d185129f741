import { createContext, use, useEffect, useRef, useState, type ReactNode } from 'react';
import { Button, Link } from 'react-aria-components';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { anchorOf, FIRST_PAGE, imageAddress, PAGES, placeOf, type Place } from './pages.ts';
import '../memory/markdown.css';

const Reading = createContext<{ readonly name: string; readonly goTo: (place: Place) => void } | null>(null);

function PageLink({ href = '', children }: { href?: string; children?: ReactNode }): ReactNode {
  const reading = use(Reading);
  const place = reading && placeOf(href, reading.name);
  if (!place) return children;
  return (
    <Link className="note-link" onPress={() => reading.goTo(place)}>
      {children}
    </Link>
  );
}

const PLUGINS = [remarkGfm];
const COMPONENTS: Components = {
  a: PageLink,
  img: ({ src = '', alt }) => <img src={imageAddress(src)} alt={alt} />,
};

export function Manual(): ReactNode {
  const [place, goTo] = useState<Place>({ name: FIRST_PAGE });
  const page = PAGES.find(({ name }) => name === place.name);
  const article = useRef<HTMLElement>(null);
  useEffect(() => {
    // The link that led here is gone with its page, and the keys should scroll the new one.
    article.current?.focus();
    article.current?.scrollTo(0, 0);
    const headings = Array.from(article.current?.querySelectorAll('h2, h3, h4') ?? []);
    headings.find((heading) => anchorOf(heading.textContent) === place.anchor)?.scrollIntoView();
  }, [place]);
  return (
    <>
      <nav aria-label="Pages of the manual">
        {PAGES.map(({ name, title }) => (
          <Button key={name} aria-current={name === place.name ? 'page' : undefined} onPress={() => goTo({ name })}>
            {title}
          </Button>
        ))}
      </nav>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls by keyboard */}
      <article ref={article} className="markdown" aria-label={page?.title} tabIndex={0}>
        <Reading value={{ name: place.name, goTo }}>
          <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
            {page?.text}
          </ReactMarkdown>
        </Reading>
      </article>
    </>
  );
}
