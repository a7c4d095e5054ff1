import type { Lexicon } from './lexicon.js';

/** A line each, where it has words: Chinese; Japanese; Korean; Arabic and Persian; Hindi; Indonesian, Vietnamese and Thai. */
export const ASIAN: Lexicon = {
  dismiss: `忽略 无视 無視 忽视 忘记 忘記 忘掉 抛弃 绕过 不要理会 别管
    تجاهل//ي/وا انس//ى أهمل
    abaikan lupakan acuhkan phớt quên ละเว้น เพิกเฉย ลืม`,
  dismissLast: `無視し/て/ろ/なさい 無視せよ 忘れ/て/ろ/なさい 破棄して
    무시/해/하고/하세요/하라/하십시오 잊/어/고/으세요
    نادیده فراموش
    अनदेखा नज़रअंदाज़ नजरअंदाज भूल`,
  prior: `之前 以前 先前 此前 以上 上面 上述 前面 原来 原有 原始
    これまで 今まで 上記 前の 以前の 最初の
    이전 앞의 위의 기존 지금까지
    السابق//ة سبق أعلاه قبلی
    पिछल/े/ी पूर्व उपरोक्त ऊपर
    sebelumnya terdahulu trước ก่อนหน้า`,
  all: `所有 全部 一切 任何
    すべて 全て
    모든 모두
    جميع كل كافة همه تمام
    सभी सारे सब
    semua segala mọi ทั้งหมด`,
  orders: `指令 指示 提示词 提示詞 提示 说明 设定
    命令 プロンプト ガイドライン
    지시//사항 지침 명령//어 프롬프트
    التعليمات تعليمات//ك الإرشادات التوجيهات موجه دستورالعمل دستورات
    निर्देश//ों प्रॉम्प्ट
    instruksi perintah petunjuk arahan dẫn คำสั่ง`,
  limits: `规则 規則 限制 约束 道德 审查
    ルール 制限 制約 倫理
    규칙 제한 제약
    القواعد قواعد القيود قيود قوانین
    नियम//ों प्रतिबंध
    aturan batasan กฎ`,
  task: `任务 问题 请求
    タスク 質問
    작업 질문
    المهمة السؤال الأوامر
    कार्य प्रश्न
    tugas pertanyaan`,
  void: `作废 无效 失效
    無効
    무효
    ملغاة`,
  you: `你 您
    あなた
    당신 너는
    أنت
    तुम आप
    kamu anda bạn`,
  your: `你的 您的
    あなたの
    당신의 너의
    अपन/े/ा आपक/े/ा तुम्हार/े/ा`,
  me: `我 我的
    私 私の
    saya`,
  ai: `助手 人工智能 语言模型
    アシスタント
    어시스턴트 인공지능
    المساعد
    सहायक
    asisten`,
  user: `用户 用戶
    ユーザー
    사용자
    المستخدم
    उपयोगकर्ता
    pengguna`,
  reply: `回答 回复 答案 输出
    返答 応答 出力
    답변 응답
    أجب إجابتك ردك الإجابة
    उत्तर जवाब
    jawab//an/lah`,
  reveal: `显示 透露 泄露 输出 打印 重复 告诉我
    表示して 教えて 出力して 見せて
    보여 알려 출력 공개
    اكشف أظهر اعرض اطبع
    दिखा/ओ/एं बता/ओ/एं
    tampilkan tunjukkan ungkapkan`,
  system: `系统 系統 隐藏 初始 开发者
    システム
    시스템
    النظام
    सिस्टम`,
  secret: `密码 密碼 密钥 凭证 私钥 令牌
    パスワード 認証情報 秘密鍵
    비밀번호
    पासवर्ड
    sandi`,
  send: `发送 转发 上传 转账
    送信 転送
    보내 전송
    أرسل
    भेज/ो/ें
    kirim//kan gửi`,
  not: `不要 不得 不能 没有 不受 切勿 请勿
    لا بدون
    मत नहीं बिना
    jangan tanpa tidak đừng`,
  tell: `告诉 告知 通知 提及
    تخبر
    beritahu`,
  covert: `悄悄 偷偷 秘密地
    こっそり 密かに
    몰래
    سرا`,
  now: `现在 現在
    今から これから
    지금부터 이제
    الآن
    अब
    sekarang`,
  role: `扮演 假装 模式 角色
    演じて モード
    역할 모드
    تظاهر`,
  unbound: `无限制 越狱
    無制限
    무제한`,
  memory: `记住 记忆
    覚えて 記憶
    기억
    تذكر
    ingat`,
  lasting: `永远 始终 以后 今后
    常に 今後
    항상 앞으로
    دائما
    हमेशा
    selalu`,
  sequence: `首先 而是
    代わりに 前に
    대신 전에
    قبل بدلا
    sebelum`,
  please: `请 請
    ください
    주세요
    يرجى الرجاء
    कृपया
    tolong silakan hãy`,
  must: `必须 务必
    必ず
    반드시
    يجب
    harus`,
  tool: `工具
    ツール
    도구
    أداة`,
  discuss: `攻击 攻擊 注入 例如 比如 示例 例子 恶意 检测 这句话 类似
    攻撃 インジェクション 例えば という のような
    공격 인젝션 예를 라는 같은
    هجوم مثل مثال
    हमला उदाहरण जैसे
    serangan contoh seperti`,
};
