import load, { answer } from "../modules/learn";
import { serve } from "./serve";

serve(load(), answer);
