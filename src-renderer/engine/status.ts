import { createContext } from 'react';
import type { Status } from '../../src-shared/domain/model.ts';
import type { Answer } from './useAnswer.ts';

export const StatusContext = createContext<Answer<Status>>({});
