/** A note is untrusted: its HTML shows as text, no image is fetched, and a link leads to another note or nowhere. */
import { createContext, use, useMemo, type ReactNode } from 'react';
import { Link } from 'react-aria-components';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { linkTarget, WIKI_LINK, type Note } from '../../src-shared/domain/memory.ts';
import { openNote } from './store.ts';
import './markdown.css';

interface TreeNode {
  type: string;
  value?: string;
  url?: string;
  data?: object;
  children?: TreeNode[];
}

const BLOCKS = new Set(['paragraph', 'heading', 'list', 'blockquote', 'table']);
const Links = createContext<Note['links']>([]);

function withWikiLinks(text: string): TreeNode[] {
  // The pattern's two groups come between each two pieces of plain text.
  return text.split(WIKI_LINK).flatMap((value, i, pieces): TreeNode[] => {
    if (i % 3 === 0) return [{ type: 'text', value }];
    const children = [{ type: 'text', value: pieces[i + 1] ?? value }];
    return i % 3 === 1 ? [{ type: 'link', url: encodeURIComponent(`[[${value}]]`), children }] : [];
  });
}

/** Turns `[[name]]` into links, and lets each outer block take the direction of its own text. */
function prepare(node: TreeNode): void {
  if (!node.children || node.type === 'link' || node.type === 'linkReference') return;
  for (const child of node.children) {
    if (node.type === 'root' && BLOCKS.has(child.type)) child.data = { hProperties: { dir: 'auto' } };
    prepare(child);
  }
  node.children = node.children.flatMap((child) => (child.type === 'text' ? withWikiLinks(child.value ?? '') : child));
}

function NoteLink({ href = '', children }: { href?: string; children?: ReactNode }): ReactNode {
  const target = linkTarget(href);
  const link = use(Links).find((each) => each.target === target);
  if (link) {
    return (
      <Link className="note-link" onPress={() => openNote(link.file)}>
        {children}
      </Link>
    );
  }
  return (
    <span className="dead-link" title={`Not one of this project’s notes: ${target}`}>
      {children}
    </span>
  );
}

const PLUGINS = [remarkGfm, () => prepare];
const COMPONENTS: Components = {
  a: NoteLink,
  img: ({ alt }) => <span className="tag">Image not shown{alt && `: ${alt}`}</span>,
  input: ({ checked }) => (checked ? '☑' : '☐'),
};

export function Markdown({ body, links }: Pick<Note, 'body' | 'links'>): ReactNode {
  const rendered = useMemo(
    () => (
      <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
        {body}
      </ReactMarkdown>
    ),
    [body],
  );
  return (
    <Links value={links}>
      <div className="markdown">{rendered}</div>
    </Links>
  );
}
